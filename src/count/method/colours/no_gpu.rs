//! Stands in for the folder `gpu` in a build without that feature.

use crate::board::Board;
use crate::count::method::engine::{Accelerator, GpuDevice};
use crate::error::{Error, ErrorKind, Result};

fn lacking<T>() -> Result<T> {
    Err(Error::new(ErrorKind::Gpu, "this build cannot count on a GPU: it lacks the Cargo feature `gpu`"))
}

pub(crate) fn find(_: Option<usize>) -> Result<GpuDevice> {
    lacking()
}

pub(crate) fn open(_: &Board, _: Option<usize>) -> Result<Box<dyn Accelerator>> {
    lacking()
}
