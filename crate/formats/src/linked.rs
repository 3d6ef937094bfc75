//! Small domains that travel inside a link, as `file.NAME=` and their text, deflated and in URL-safe base64.

use crate::fault::{Fault, fault};
use crate::limits::LINKED_BYTES;
use crate::{pomdp, text};
use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use flate2::bufread::DeflateDecoder;
use psr_core::domain::builtin;
use psr_core::experiment::{Library, Source};

pub const KEY_PREFIX: &str = "file.";

pub fn unpack(packed: &str) -> Result<String, Fault> {
    let damaged = |_| fault!("The compressed data is damaged or cut short.");
    let deflated = BASE64_URL_SAFE_NO_PAD.decode(packed).map_err(damaged)?;
    let bytes = text::unpack(&mut DeflateDecoder::new(&deflated[..]), &LINKED_BYTES)?;
    Ok(String::from_utf8_lossy(&bytes).into())
}

/// Puts the domain in the library, in place of any other of its name.
pub(crate) fn add(name: &str, packed: &str, library: &mut Library) -> Result<(), Fault> {
    if builtin(name).is_some() {
        return Err(fault!("This name belongs to a built-in domain."));
    }
    if !library.find(name).is_ok_and(|source| source.packed.as_deref() == Some(packed)) {
        let source = Source::simulated(name, pomdp::read(&unpack(packed)?)?);
        library.add(Source { packed: Some(packed.into()), ..source });
    }
    Ok(())
}
