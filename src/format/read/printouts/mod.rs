//! The fallback, for text that no exact parser takes: what programs print, and what people type. All guessing is here.
//!
//! | stage | what it does |
//! | --- | --- |
//! | `lattice` | reads a decorated grid from the places of its queens |
//! | `brackets`, `fields` | find a value in brackets on a line, and take it apart |
//! | `shapes` | gives any other line to a small parser for each shape, such as `facts` or `cells` |
//! | `words`, `traces` | pass over a line of words, unless it has a trace of data |
//! | `headings`, `stream` | give each entry the meaning that the heading above it has |
//! | `sections` | joins neighbouring entries into a whole `column`, grid of `rows`, `set` of squares or `table` |
//! | `readings` | looks for another reading of a placement that is no solution |
//!
//! The entries of the exact parsers are joined by the same `sections`, which finds nothing to guess in them.

mod assignments;
pub mod brackets;
mod cells;
mod column;
mod facts;
mod fields;
mod headings;
pub mod lattice;
mod printed;
pub mod readings;
mod rows;
mod ruler;
pub mod sections;
mod sentence;
mod set;
mod shapes;
pub mod stream;
mod table;
mod traces;
mod words;
