//! What PDF/X asks a file to say about itself: the press that it is for, and its title, dates and identity.

use std::io;
use std::time::Duration;

use pdf_writer::{Dict, Name, Ref, Str, TextStr};

use super::file::File;
use super::resources::Resource;
use super::{Document, PRODUCER};
use crate::colour::Model;
use crate::press::{Press, Standard};
use crate::xml::escape;

const REGISTRY: &str = "http://www.color.org";

/// The version of PDF that a document is written in.
pub fn version(press: Option<&Press>) -> &'static str {
    match press.map(|press| press.standard) {
        Some(Standard::X1a) => "1.3",
        Some(Standard::X4) => "1.6",
        None => "1.7",
    }
}

/// The objects that the catalog of a PDF/X refers to.
pub struct Declaration<'a> {
    press: &'a Press,
    profile: Ref,
    /// X-1a is older than XMP.
    metadata: Option<Ref>,
}

impl<'a> Declaration<'a> {
    /// The pages must have been written, as the file's identity comes from them. It queues the profile.
    pub fn new(press: &'a Press, document: &Document, file: &mut File<'_>) -> io::Result<Self> {
        let profile = file.refer(Resource::Profile(press.separation.profile.icc.clone(), Model::Cmyk));
        let mut metadata = None;
        if press.standard == Standard::X4 {
            let id = file.reserve();
            let packet = xmp(&title(document), Date::at(press.date), file.digest());
            file.object(id, |chunk| {
                chunk.metadata(id, packet.as_bytes());
            })?;
            metadata = Some(id);
        }
        Ok(Self { press, profile, metadata })
    }

    pub fn write_info(&self, info: &mut Dict<'_>) {
        let Date { year, month, day, hour, minute, second } = Date::at(self.press.date);
        let date = format!("D:{year:04}{month:02}{day:02}{hour:02}{minute:02}{second:02}+00'00'");
        info.pair(Name(b"Creator"), TextStr(PRODUCER))
            .pair(Name(b"CreationDate"), Str(date.as_bytes()))
            .pair(Name(b"ModDate"), Str(date.as_bytes()))
            .pair(Name(b"Trapped"), Name(b"False"));
        match self.press.standard {
            Standard::X1a => info
                .pair(Name(b"GTS_PDFXVersion"), Str(b"PDF/X-1:2001"))
                .pair(Name(b"GTS_PDFXConformance"), Str(b"PDF/X-1a:2001")),
            Standard::X4 => info.pair(Name(b"GTS_PDFXVersion"), Str(b"PDF/X-4")),
        };
    }

    pub fn write_catalog(&self, catalog: &mut Dict<'_>) {
        if let Some(metadata) = self.metadata {
            catalog.pair(Name(b"Metadata"), metadata);
        }
        let profile = &self.press.separation.profile;
        let mut intents = catalog.insert(Name(b"OutputIntents")).array();
        let mut intent = intents.push().dict();
        intent
            .pair(Name(b"Type"), Name(b"OutputIntent"))
            .pair(Name(b"S"), Name(b"GTS_PDFX"))
            .pair(Name(b"OutputConditionIdentifier"), TextStr(profile.registered_as.unwrap_or("Custom")))
            .pair(Name(b"Info"), TextStr(&profile.name))
            .pair(Name(b"DestOutputProfile"), self.profile);
        if profile.registered_as.is_some() {
            intent.pair(Name(b"RegistryName"), TextStr(REGISTRY));
        }
    }
}

/// The title as both the XMP and the PDF's own dictionary can hold it, since they have to agree.
pub fn title(document: &Document) -> String {
    let title: String = document.title.chars().filter(|c| !c.is_control()).collect();
    if title.trim().is_empty() { "Untitled".to_owned() } else { title }
}

fn xmp(title: &str, date: Date, identity: u128) -> String {
    let Date { year, month, day, hour, minute, second } = date;
    let date = format!("{year:04}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}+00:00");
    let title = escape(title);
    let hex = format!("{identity:032x}");
    let id = format!("uuid:{}-{}-{}-{}-{}", &hex[..8], &hex[8..12], &hex[12..16], &hex[16..20], &hex[20..]);
    let mark = '\u{feff}';
    format!(
        r#"<?xpacket begin="{mark}" id="W5M0MpCehiHzreSzNTczkc9d"?>
<x:xmpmeta xmlns:x="adobe:ns:meta/">
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description rdf:about="" xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:xmp="http://ns.adobe.com/xap/1.0/"
 xmlns:xmpMM="http://ns.adobe.com/xap/1.0/mm/" xmlns:pdf="http://ns.adobe.com/pdf/1.3/"
 xmlns:pdfxid="http://www.npes.org/pdfx/ns/id/">
<dc:format>application/pdf</dc:format>
<dc:title><rdf:Alt><rdf:li xml:lang="x-default">{title}</rdf:li></rdf:Alt></dc:title>
<xmp:CreatorTool>{PRODUCER}</xmp:CreatorTool>
<xmp:CreateDate>{date}</xmp:CreateDate>
<xmp:ModifyDate>{date}</xmp:ModifyDate>
<xmp:MetadataDate>{date}</xmp:MetadataDate>
<xmpMM:DocumentID>{id}</xmpMM:DocumentID>
<xmpMM:InstanceID>{id}</xmpMM:InstanceID>
<xmpMM:VersionID>1</xmpMM:VersionID>
<xmpMM:RenditionClass>default</xmpMM:RenditionClass>
<pdf:Producer>{PRODUCER}</pdf:Producer>
<pdf:Trapped>False</pdf:Trapped>
<pdfxid:GTS_PDFXVersion>PDF/X-4</pdfxid:GTS_PDFXVersion>
</rdf:Description>
</rdf:RDF>
</x:xmpmeta>
<?xpacket end="w"?>"#
    )
}

/// In universal time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Date {
    year: u64,
    month: u64,
    day: u64,
    hour: u64,
    minute: u64,
    second: u64,
}

impl Date {
    fn at(since_1970: Duration) -> Self {
        let seconds = since_1970.as_secs();
        let mut date = Self {
            year: 1970,
            month: 1,
            day: 1 + seconds / 86_400,
            hour: seconds / 3600 % 24,
            minute: seconds / 60 % 60,
            second: seconds % 60,
        };
        while date.day > date.days_in_month() {
            date.day -= date.days_in_month();
            date.year += date.month / 12;
            date.month = date.month % 12 + 1;
        }
        date
    }

    fn days_in_month(self) -> u64 {
        let is_leap = self.year.is_multiple_of(4) && (!self.year.is_multiple_of(100) || self.year.is_multiple_of(400));
        match self.month {
            2 => 28 + u64::from(is_leap),
            4 | 6 | 9 | 11 => 30,
            _ => 31,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dates_allow_for_leap_years() {
        let at = |seconds| Date::at(Duration::from_secs(seconds));
        assert_eq!(at(1_709_251_199), Date { year: 2024, month: 2, day: 29, hour: 23, minute: 59, second: 59 });
        assert_eq!(at(1_735_689_600), Date { year: 2025, month: 1, day: 1, hour: 0, minute: 0, second: 0 });
    }
}
