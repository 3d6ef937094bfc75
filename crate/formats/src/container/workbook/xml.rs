//! Walks the XML of a file in an archive, in bounded memory. Prefixes of names are ignored.

use crate::container::zip::{Archive, File};
use crate::error::FormatError;
use crate::limits::{CELL_BYTES, PART_NAME_BYTES, XML_DEPTH};
use crate::text::TextError::DamagedWorkbook;
use quick_xml::Reader;
use quick_xml::escape::{resolve_xml_entity, unescape};
use quick_xml::events::Event;
use quick_xml::events::attributes::Attributes;
use std::borrow::Cow;
use std::io::{BufReader, Read, Take};

/// The depth of the whole document.
pub const DOCUMENT: usize = 0;

pub struct Xml<'archive> {
    reader: Reader<Take<BufReader<Box<dyn Read + 'archive>>>>,
    buffer: Vec<u8>,
    depth: usize,
    name: String,
    attributes: String,
}

impl<'archive> Xml<'archive> {
    pub fn open(archive: &'archive Archive, file: &File) -> Result<Self, FormatError> {
        let mut reader = Reader::from_reader(BufReader::new(archive.open(file)?).take(0));
        reader.config_mut().expand_empty_elements = true;
        Ok(Self { reader, buffer: Vec::new(), depth: 0, name: String::new(), attributes: String::new() })
    }

    /// Of the element that was just opened.
    pub fn depth(&self) -> usize {
        self.depth
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// Each name with its value, still escaped.
    pub fn attributes(&self) -> impl Iterator<Item = Result<(&str, Cow<'_, str>), FormatError>> {
        let mut attributes = Attributes::new(&self.attributes, 0);
        attributes.with_checks(false);
        attributes.map(|attribute| {
            let attribute = attribute.map_err(|_| DamagedWorkbook)?;
            Ok((attribute.key.local_name().into_inner(), attribute.value))
        })
    }

    /// Empty where there is none.
    pub fn attribute(&self, wanted: &str) -> Result<String, FormatError> {
        for attribute in self.attributes() {
            let (name, value) = attribute?;
            if name == wanted {
                return Ok(unescape(&value).map_err(|_| DamagedWorkbook)?.into_owned());
            }
        }
        Ok(String::new())
    }

    /// For a name that is kept.
    pub fn short_attribute(&self, wanted: &str) -> Result<String, FormatError> {
        let value = self.attribute(wanted)?;
        PART_NAME_BYTES.check(value.len() as u64)?;
        Ok(value)
    }

    pub fn flag(&self, wanted: &str) -> Result<bool, FormatError> {
        Ok(matches!(self.attribute(wanted)?.as_str(), "1" | "true"))
    }

    /// Opens the next element anywhere inside the one at this depth, or else passes that one's end.
    pub fn next_in(&mut self, depth: usize) -> Result<bool, FormatError> {
        self.next_after_text(depth, None)
    }

    /// As `next_in`, adding the text on the way to `text`.
    pub fn next_after_text(
        &mut self,
        depth: usize,
        mut text: Option<&mut String>,
    ) -> Result<bool, FormatError> {
        while self.depth >= depth {
            self.buffer.clear();
            // The parser gathers a whole tag or text, so it is shown no more than one may take.
            self.reader.get_mut().set_limit(CELL_BYTES.most as u64 + 1);
            let event = self.reader.read_event_into(&mut self.buffer);
            CELL_BYTES.check_so_far(CELL_BYTES.most + 1 - self.reader.get_ref().limit() as usize)?;
            match (event.map_err(|_| DamagedWorkbook)?, &mut text) {
                (Event::Start(tag), _) => {
                    self.depth += 1;
                    XML_DEPTH.check_so_far(self.depth)?;
                    tag.local_name().into_inner().clone_into(&mut self.name);
                    tag.attributes_raw().clone_into(&mut self.attributes);
                    return Ok(true);
                }
                (Event::End(_), _) => self.depth = self.depth.checked_sub(1).ok_or(DamagedWorkbook)?,
                (Event::Eof, _) if self.depth == DOCUMENT => break,
                (Event::Eof, _) => return Err(DamagedWorkbook.into()),
                (Event::Text(piece), Some(text)) => text.push_str(&piece.xml10_content()),
                (Event::CData(piece), Some(text)) => text.push_str(&piece.xml10_content()),
                (Event::GeneralRef(entity), Some(text)) => match entity.resolve_char_ref() {
                    Ok(Some(letter)) => text.push(letter),
                    _ => text.push_str(resolve_xml_entity(&entity).ok_or(DamagedWorkbook)?),
                },
                _ => {}
            }
            CELL_BYTES.check_so_far(text.as_ref().map_or(0, |text| text.len()))?;
        }
        Ok(false)
    }

    /// Passes the element that was just opened, adding its text to `text`.
    pub fn finish(&mut self, mut text: Option<&mut String>) -> Result<(), FormatError> {
        let depth = self.depth;
        while self.next_after_text(depth, text.as_deref_mut())? {}
        Ok(())
    }
}
