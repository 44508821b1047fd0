//! A model in OPB, the format of pseudo-Boolean solvers. It keeps to the competitions' linear form, without negated
//! variables or labels.

use std::io::{self, Write};

use crate::board::Board;
use crate::proof::model::{Model, Variable};

pub(super) fn write(out: &mut impl Write, board: &Board, model: &Model) -> io::Result<()> {
    let n = model.n();
    let mut text = String::new();
    // `intsize` is the bits of the largest sum of a constraint's coefficients and its right side.
    let variables = n * n;
    let constraints = model.constraints - 2 * n;
    let bits = (n + 1).ilog2() + 1;
    writeln!(out, "* #variable= {variables} #constraint= {constraints} #equal= {} intsize= {bits}", 2 * n)?;
    writeln!(out, "* {n} queens. Variable row * {n} + column + 1 is a queen on that square, counted from 0.")?;
    let mut constraint = |sign: &str, variables: &mut dyn Iterator<Item = Variable>, end: &str| {
        text.clear();
        variables.for_each(|variable| text.extend([sign, itoa::Buffer::new().format(variable), " "]));
        // The format has no empty sum.
        text.extend([if text.is_empty() { "+0 x1 " } else { "" }, end]);
        out.write_all(text.as_bytes())
    };
    for line in model.rows_and_columns() {
        constraint("+1 x", &mut model.on(line), "= 1 ;\n")?;
    }
    for line in model.diagonals().filter(|&line| model.at_most_one(line).is_some()) {
        constraint("-1 x", &mut model.on(line), ">= -1 ;\n")?;
    }
    for queen in board.queens() {
        constraint("+1 x", &mut [model.variable(queen)].into_iter(), ">= 1 ;\n")?;
    }
    for row in (0..n).filter(|&row| model.closed_in(row).next().is_some()) {
        constraint("-1 x", &mut model.closed_in(row), ">= 0 ;\n")?;
    }
    Ok(())
}
