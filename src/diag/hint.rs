//! The ways out of a problem. The terminal words one as a flag or a command, and the studio as a control.

/// Text that names a flag, a command or a button belongs to a front end, so each such hint has a variant here.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Hint {
    /// Words that hold in every front end, such as how to mend a file.
    Advice(String),
    DidYouMean(String),
    ChooseFrom(Vec<String>),

    // Reading a deck.
    /// Bring a file into the deck's folder, or let the deck read further.
    CopyIntoFolder,
    /// Say which number a word in a field stands for.
    CountAs,
    /// Make a column the number of copies, by these words for the deck file.
    MapCopies(String),
    /// Write the rulebook that the deck does not have yet.
    WriteRulebook,
    /// Download a linked spreadsheet that is not there yet.
    Pull,
    /// Make the change in the linked sheet, and download it again.
    EditAtLink(String),
    /// Start a deck of one's own from the built-in one with this name.
    CopyBuiltIn(String),
    /// Open the deck without a translation.
    LeaveTranslation,
    /// Look at the names of the cards.
    ListCards,
    /// Give a token a meaning, or keep its brace.
    DefineToken,

    // Decklists.
    /// Make a line of a decklist into a comment.
    CommentOutLine,
    /// The format with this name has the zone that the list names.
    UseFormat(String),
    /// This file was given as a deck, and is a decklist.
    CheckAsDecklist(String),
    /// Make the list that is not there.
    StartList,
    /// Bring a list nearer to legal before searching again.
    MendByHand,
    /// Fix the list again, leaving these zones as they are.
    KeepZones(Vec<String>),
    DrawFewer,
    DealFewer,

    // Printing.
    /// Print in spite of the problem.
    PrintDraft,
    /// The named paper, if there is one, would take a card that is too large.
    PaperForCard(Option<&'static str>),
    /// A piece that is too large would go on this many sheets in parts.
    Tile(usize),
    /// The named paper, if there is one, would take a box that is too large.
    PaperForBox(Option<&'static str>),
    PrintBothSides,
    UsePdfX4,
    /// Measure a printer and save it.
    Calibrate,
    /// Mark the deck as printed.
    MarkPrinted,
    /// Get back a damaged print record, or start a new one.
    RestoreRecord,

    // Exports and imports.
    LowerResolution,
    ExportPart,
    /// Export a site with no deck builder.
    GalleryAlone,

    /// Put an export's pictures on the web, and export again with their address.
    PutOnline,
    ChooseSize,
    /// Say how many columns and rows of cards a scan has.
    GiveGrid,
    /// What can be imported.
    ImportKinds,
}

impl From<String> for Hint {
    fn from(words: String) -> Self {
        Self::Advice(words)
    }
}

impl From<&str> for Hint {
    fn from(words: &str) -> Self {
        Self::Advice(words.to_owned())
    }
}
