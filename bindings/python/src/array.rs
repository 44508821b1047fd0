//! Arrays of numbers, read through the buffer protocol, and tables that become arrays. NumPy is not needed for either.

use std::ffi::c_int;

use bytemuck::Pod;
use n_queens::{Board, Error, ErrorKind, Square};
use pyo3::buffer::{ElementType, PyUntypedBuffer};
use pyo3::exceptions::PyMemoryError;
use pyo3::ffi;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

/// What -1 and NaN are read as: a row without a queen.
const GAP: u32 = u32::MAX;
/// What any other number that no board has is read as.
const STRAY: u32 = u32::MAX - 1;

/// The Python module that knows the arrays of NumPy and pandas.
fn arrays(py: Python<'_>) -> PyResult<&Bound<'_, PyModule>> {
    static ARRAYS: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    Ok(ARRAYS.get_or_try_init(py, || py.import("n_queens._arrays").map(Bound::unbind))?.bind(py))
}

/// One line of numbers, or several of one length.
pub(crate) struct Array {
    buffer: PyUntypedBuffer,
    read: fn(&Array, usize, &mut [u32]),
}

impl Array {
    /// `None` unless `value` is an array of numbers with so many `dimensions`.
    pub(crate) fn of(value: &Bound<'_, PyAny>, dimensions: usize) -> PyResult<Option<Self>> {
        let plain = arrays(value.py())?.call_method1("plain", (value, dimensions))?;
        let Ok(buffer) = PyUntypedBuffer::get(&plain) else { return Ok(None) };
        let foreign_order: &[u8] = if cfg!(target_endian = "little") { b">!" } else { b"<" };
        let is_native = !buffer.format().to_bytes().iter().any(|letter| foreign_order.contains(letter));
        let read: fn(&Array, usize, &mut [u32]) = match (ElementType::from_format(buffer.format()), buffer.item_size())
        {
            _ if !is_native || buffer.dimensions() != dimensions || buffer.suboffsets().is_some() => return Ok(None),
            (ElementType::SignedInteger { .. }, 1) => Self::read_as::<i8>,
            (ElementType::SignedInteger { .. }, 2) => Self::read_as::<i16>,
            (ElementType::SignedInteger { .. }, 4) => Self::read_as::<i32>,
            (ElementType::SignedInteger { .. }, 8) => Self::read_as::<i64>,
            (ElementType::UnsignedInteger { .. }, 1) => Self::read_as::<u8>,
            (ElementType::UnsignedInteger { .. }, 2) => Self::read_as::<u16>,
            (ElementType::UnsignedInteger { .. }, 4) => Self::read_as::<u32>,
            (ElementType::UnsignedInteger { .. }, 8) => Self::read_as::<u64>,
            (ElementType::Float { .. }, 4) => Self::read_as::<f32>,
            (ElementType::Float { .. }, 8) => Self::read_as::<f64>,
            _ => return Ok(None),
        };
        Ok(Some(Array { buffer, read }))
    }

    /// The same for two dimensions, and NumPy is asked to make one of anything else.
    pub(crate) fn of_many(value: &Bound<'_, PyAny>) -> PyResult<Option<Self>> {
        Self::of(&arrays(value.py())?.call_method1("converted", (value,))?, 2)
    }

    pub(crate) fn lines(&self) -> usize {
        self.buffer.shape().iter().rev().nth(1).copied().unwrap_or(1)
    }

    /// The numbers in a line.
    pub(crate) fn width(&self) -> usize {
        self.buffer.shape()[self.buffer.dimensions() - 1]
    }

    /// Puts the numbers of a `line` into `columns`, which is as long.
    pub(crate) fn read(&self, line: usize, columns: &mut [u32]) {
        (self.read)(self, line, columns);
    }

    /// The numbers of an array that has one line.
    pub(crate) fn columns(&self) -> PyResult<Vec<u32>> {
        let mut columns = zeros(self.width())?;
        self.read(0, &mut columns);
        Ok(columns)
    }

    fn read_as<T: Number>(&self, line: usize, columns: &mut [u32]) {
        assert!(line < self.lines() && columns.len() == self.width());
        let strides = self.buffer.strides();
        let first = self.buffer.buf_ptr().wrapping_byte_offset(line as isize * strides[0]).cast::<T>();
        let n = columns.len();
        let mut fill = |stride: isize| {
            for (at, column) in (0..).zip(&mut *columns) {
                // SAFETY: the buffer stays in place while it is held, and has an item of this size at each index within
                // its shape. Any bits are a number. As with NumPy's own functions, the caller must not change the array
                // during the call.
                *column = unsafe { first.byte_offset(at * stride).read_unaligned() }.column(n);
            }
        };
        // With a stride that the compiler knows, the loop runs on vectors.
        match strides[strides.len() - 1] {
            stride if stride == size_of::<T>() as isize => fill(size_of::<T>() as isize),
            stride => fill(stride),
        }
    }
}

trait Number: Copy {
    /// The column that this stands for on a board of `n` rows, or [`GAP`], or [`STRAY`].
    fn column(self, n: usize) -> u32;
}

macro_rules! whole_numbers {
    ($($number:ty),*) => {$(
        impl Number for $number {
            /// In an unsigned array, -1 turns into the largest number.
            #[inline(always)]
            fn column(self, n: usize) -> u32 {
                let is_gap = self == !0 && self as u64 >= n as u64;
                if is_gap { GAP } else { u32::try_from(self).unwrap_or(STRAY) }
            }
        }
    )*};
}

whole_numbers!(i8, i16, i32, i64, u8, u16, u32, u64);

impl Number for f64 {
    #[inline(always)]
    fn column(self, _: usize) -> u32 {
        match self as u32 {
            _ if self.is_nan() || self == -1.0 => GAP,
            column if f64::from(column) == self => column,
            _ => STRAY,
        }
    }
}

impl Number for f32 {
    #[inline(always)]
    fn column(self, n: usize) -> u32 {
        f64::from(self).column(n)
    }
}

/// The queens of a line of an array, which has a number for each row of the board.
pub(crate) fn queens(columns: &[u32]) -> n_queens::Result<Vec<Square>> {
    let n = columns.len();
    if let Some(row) = columns.iter().position(|&column| column != GAP && column as usize >= n) {
        let message = format!("row {row} has neither a column from 0 to {}, nor -1 for no queen", n - 1);
        return Err(Error::new(ErrorKind::OffBoard, message));
    }
    let given = (0..).zip(columns.iter().copied()).filter(|&(_, column)| column != GAP);
    let mut queens = Vec::new();
    queens.try_reserve_exact(given.clone().count()).map_err(|_| Error::new(ErrorKind::Memory, "too little memory"))?;
    queens.extend(given.map(Square::from));
    Ok(queens)
}

/// The board of such a line.
pub(crate) fn board(columns: &[u32]) -> n_queens::Result<Board> {
    Board::with_squares(columns.len().try_into().unwrap_or(u32::MAX), queens(columns)?, Vec::new())
}

pub(crate) fn zeros<T: Pod>(len: usize) -> PyResult<Vec<T>> {
    bytemuck::try_zeroed_vec(len).map_err(|()| PyMemoryError::new_err("too little memory for this array"))
}

/// The memory of a result. Only the array that is made of it reads or writes it.
#[pyclass(frozen, module = "n_queens")]
struct Memory {
    _owner: Box<dyn Send + Sync>,
    address: usize,
    bytes: usize,
}

#[pymethods]
impl Memory {
    unsafe fn __getbuffer__(this: Bound<'_, Self>, view: *mut ffi::Py_buffer, flags: c_int) -> PyResult<()> {
        let Memory { address, bytes, .. } = *this.get();
        // SAFETY: Python passes a valid `view`. It takes a reference to `this`, which keeps the bytes in their place.
        let status = unsafe { ffi::PyBuffer_FillInfo(view, this.as_ptr(), address as _, bytes as _, 0, flags) };
        if status == 0 { Ok(()) } else { Err(PyErr::fetch(this.py())) }
    }
}

/// An array of these `items`, which are not copied. `code` is the `struct` module's letter for their type.
pub(crate) fn result<'py, T: Pod + Send + Sync>(
    py: Python<'py>,
    mut items: Vec<T>,
    code: &str,
    shape: &[usize],
) -> PyResult<Bound<'py, PyAny>> {
    let memory =
        Memory { address: items.as_mut_ptr() as usize, bytes: size_of_val(&items[..]), _owner: Box::new(items) };
    arrays(py)?.call_method1("shaped", (memory, code, shape))
}
