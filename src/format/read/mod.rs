//! Reading boards and solutions.
