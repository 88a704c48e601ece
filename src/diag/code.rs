//! The kinds of problem. Code tells problems apart by these, and never by their words.

/// Declares the enum and its names together, so that neither can lack an entry.
macro_rules! codes {
    ($($(#[$comment:meta])* $variant:ident = $name:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum Code {
            $($(#[$comment])* $variant,)*
        }

        impl Code {
            /// The name that scripts see in JSON. It is released, so it never changes.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }
    };
}

codes! {
    // Any command.
    /// A mistake in the command line, which exits with status 2.
    Usage = "usage",
    /// Input that is past one of the `limits`.
    Limit = "limit",
    Version = "version",

    // Files.
    MissingFile = "missing-file",
    Unreadable = "unreadable",
    NotText = "not-text",
    OutsideFolder = "outside-folder",
    CannotWrite = "cannot-write",
    ReadOnly = "read-only",
    /// A new deck would take the place of a file.
    Exists = "exists",
    /// An output or a new list would take the place of a file.
    FileExists = "file-exists",
    /// A folder is not the web build of this version.
    WebBuild = "web-build",
    /// A site was written without its deck builder.
    NoBuilder = "no-builder",
    /// Something that is to be published needs a private field.
    PrivateField = "private-field",
    /// A file changed between being read and being replaced.
    Changed = "changed",
    BuiltIn = "built-in",
    BadName = "bad-name",
    NoConfig = "no-config",

    // Deck files.
    MissingDeck = "missing-deck",
    DeckCircle = "deck-circle",
    Yaml = "yaml",
    YamlComment = "yaml-comment",
    WrongType = "wrong-type",
    UnknownKey = "unknown-key",
    NoCards = "no-cards",
    Field = "field",
    FieldValue = "field-value",
    RepeatedField = "repeated-field",
    RepeatedName = "repeated-name",
    Count = "count",
    Size = "size",
    Shape = "shape",
    Untranslated = "untranslated",

    // Spreadsheets.
    Table = "table",
    TableSheet = "table-sheet",
    TableHeadings = "table-headings",
    TableColumn = "table-column",
    TableTotal = "table-total",
    TableRow = "table-row",
    TableCopies = "table-copies",
    TableEncoding = "table-encoding",
    TableHtml = "table-html",
    TablePicture = "table-picture",
    TableStruckOut = "table-struck-out",
    TableOldFormat = "table-old-format",
    TableFormula = "table-formula",
    UnknownSheet = "unknown-sheet",
    UnknownColumn = "unknown-column",
    UnusedColumn = "unused-column",

    // Expressions.
    Expression = "expression",
    ExpressionSyntax = "expression-syntax",
    UnknownName = "unknown-name",
    /// A name that was met while evaluating and has no value. Checking the expression reports it better.
    NameOutOfScope = "unknown-name",
    AmbiguousName = "ambiguous-name",
    DoubtfulValue = "doubtful-value",
    UnknownValue = "unknown-value",
    /// An expression asked for something that is not there, such as the first card of an empty zone.
    Undefined = "undefined",

    // Formats and decklists.
    Rule = "rule",
    UnknownFormat = "unknown-format",
    FormatCircle = "format-circle",
    UnknownZone = "unknown-zone",
    Decklist = "decklist",
    UnknownCard = "unknown-card",
    AmbiguousCard = "ambiguous-card",
    SkippedLine = "skipped-line",
    UnnamedCard = "unnamed-card",
    Maybeboard = "maybeboard",
    UnmarkedSideboard = "unmarked-sideboard",
    Illegal = "illegal",
    Undecided = "undecided",
    Conflict = "conflict",
    LeaderReplaced = "leader-replaced",
    TooFewCards = "too-few-cards",

    // Drawing.
    MissingTemplate = "missing-template",
    BadTemplate = "bad-template",
    TemplateShape = "template-shape",
    BadSvg = "bad-svg",
    BadValue = "bad-value",
    UnknownToken = "unknown-token",
    Overflow = "overflow",
    /// Words of a card that are covered, cut off or not drawn.
    UnseenText = "unseen-text",
    /// A front that shows nothing of its cards.
    AllAlike = "all-alike",
    /// A template whose size on paper is not certain.
    GuessedSize = "guessed-size",
    MissingFont = "missing-font",
    BadFont = "bad-font",
    MissingGlyph = "missing-glyph",
    MissingPicture = "missing-picture",
    BadPicture = "bad-picture",
    /// A colour profile that cannot be used.
    BadProfile = "bad-profile",
    LowResolution = "low-resolution",

    // Printing.
    PrintSetting = "print-setting",
    IdleFlag = "idle-flag",
    CardTooLarge = "card-too-large",
    BoxTooLarge = "box-too-large",
    PageTooSmall = "page-too-small",
    MissingPrinter = "missing-printer",
    OtherPaperPath = "other-paper-path",
    Readings = "readings",
    NeverPrinted = "never-printed",
    BadRecord = "bad-record",
    /// Small text that a press would print in several inks.
    SmallText = "small-text",
    Hairline = "hairline",
    /// Text that becomes pixels when transparency is flattened.
    FlattenedText = "flattened-text",
    /// One colour that a deck gives different inks for.
    GivenInks = "given-inks",

    // Exports and imports.
    ExportRecord = "export-record",
    SafeZone = "safe-zone",
    VendorSize = "vendor-size",
    NoBack = "no-back",
    NoPicture = "no-picture",
    Import = "import",
    Pull = "pull",

    // Editing.
    Edit = "edit",
    /// A card changed or went between an editor reading it and saving it.
    CardChanged = "card-changed",
    NewField = "new-field",
    Undo = "undo",
    Port = "port",
}
