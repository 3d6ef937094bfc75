//! The files in a zip archive.

use crate::error::FormatError;
use crate::limits::{ARCHIVE_ENTRIES, FILE_BYTES, PART_NAME_BYTES};
use crate::text::TextError;
use flate2::bufread::DeflateDecoder;
use rawzip::{CompressionMethod, ZipArchive, ZipArchiveEntryWayfinder, ZipSliceArchive};
use std::io::Read;

pub fn is_zip(bytes: &[u8]) -> bool {
    matches!(bytes, [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] | [b'P', b'K', 7, 8, ..])
}

pub struct File {
    pub name: String,
    place: ZipArchiveEntryWayfinder,
    method: CompressionMethod,
    is_encrypted: bool,
}

impl File {
    /// The most bytes that reading it takes in or gives out.
    pub fn size(&self) -> u64 {
        self.place.uncompressed_size_hint().max(self.place.compressed_size_hint())
    }
}

pub struct Archive<'bytes> {
    zip: ZipSliceArchive<&'bytes [u8]>,
    /// Without folders, and without what an operating system adds by itself.
    pub files: Vec<File>,
}

fn is_added_by_system(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path);
    path.starts_with("__MACOSX/")
        || name.starts_with("._")
        || [".DS_Store", "Thumbs.db", "desktop.ini"].contains(&name)
}

impl<'bytes> Archive<'bytes> {
    pub fn new(bytes: &'bytes [u8]) -> Result<Self, FormatError> {
        let zip = ZipArchive::from_slice(bytes).map_err(|_| TextError::DamagedArchive)?;
        let mut files = Vec::new();
        for (index, entry) in zip.entries().enumerate() {
            ARCHIVE_ENTRIES.check_so_far(index + 1)?;
            let entry = entry.map_err(|_| TextError::DamagedArchive)?;
            let path = entry.file_path();
            let path: &[u8] = path.as_ref();
            PART_NAME_BYTES.check(path.len() as u64)?;
            // A name in an unknown encoding is taken as Latin-1, which keeps different names apart.
            let name = str::from_utf8(path)
                .map_or_else(|_| path.iter().copied().map(char::from).collect(), String::from)
                .replace('\\', "/");
            if !name.ends_with('/') && !is_added_by_system(&name) {
                let (method, is_encrypted) = (entry.compression_method(), entry.flags().is_encrypted());
                files.push(File { name, place: entry.wayfinder(), method, is_encrypted });
            }
        }
        // A directory that ends early would make one file of several.
        if (zip.entries().count() as u64) < zip.entries_hint() {
            return Err(TextError::DamagedArchive.into());
        }
        Ok(Self { zip, files })
    }

    pub fn find(&self, name: &str) -> Option<&File> {
        self.files.iter().find(|file| file.name.eq_ignore_ascii_case(name))
    }

    /// The reader fails as soon as the file passes its declared size, or at its end if the checksum is wrong.
    pub fn open(&self, file: &File) -> Result<Box<dyn Read + '_>, FormatError> {
        if file.is_encrypted {
            return Err(TextError::Encrypted.into());
        }
        FILE_BYTES.check(file.size())?;
        let entry = self.zip.get_entry(file.place).map_err(|_| TextError::DamagedArchive)?;
        let unpacked: Box<dyn Read> = match file.method {
            CompressionMethod::STORE => Box::new(entry.data()),
            CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(entry.data())),
            _ => {
                let what = "a zip archive with another compression than Deflate";
                return Err(TextError::Unsupported { what, advice: super::signatures::UNPACK }.into());
            }
        };
        Ok(Box::new(entry.verifying_reader(unpacked)))
    }

    pub fn read(&self, file: &File) -> Result<Vec<u8>, FormatError> {
        let mut bytes = Vec::new();
        self.open(file)?.read_to_end(&mut bytes).map_err(|_| TextError::DamagedArchive)?;
        Ok(bytes)
    }
}
