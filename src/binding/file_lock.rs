//! The one piece of I/O in the addon. Node has no lock that the system releases when its holder is killed.

use std::fs::{File, TryLockError};

use napi::bindgen_prelude::*;
use napi_derive::napi;

/// An exclusive lock on a file, between processes and within one.
#[napi]
pub struct FileLock(Option<File>);

#[napi]
impl FileLock {
    /// Locks a file that exists. Null while another holds it.
    #[napi(catch_unwind)]
    pub fn attempt(path: String) -> Result<Option<FileLock>> {
        let failed = |error| Error::from_reason(format!("{path} cannot be locked: {error}"));
        // NFS locks only a file that is open for writing; a read-only disk opens one only for reading.
        let file = File::options().write(true).open(&path).or_else(|_| File::open(&path)).map_err(failed)?;
        match file.try_lock() {
            Ok(()) => Ok(Some(Self(Some(file)))),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(failed(error)),
        }
    }

    #[napi(catch_unwind)]
    pub fn release(&mut self) {
        self.0 = None;
    }
}
