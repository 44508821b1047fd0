//! Writes a board as a model in DIMACS CNF, the format of SAT solvers.
//!
//! On a short line, "at most one queen" is a clause for each pair of squares (the pairwise encoding). On a longer line,
//! a helper variable stands for the first four squares, another for that helper and the next three squares, and so on
//! (a chained commander encoding). A helper is true exactly if one of its four is, so the formula has as many solutions
//! as the board.

use std::io::{self, Write};

use crate::board::Board;
use crate::proof::model::{Model, Variable};

/// On a line of up to this many squares, helper variables would save at most one clause.
const LONGEST_IN_PAIRS: usize = 6;
/// The variables that one helper stands for.
const GROUP: usize = 4;

pub(super) fn write(out: &mut impl Write, board: &Board, model: &Model) -> io::Result<()> {
    let n = model.n();
    let mut clauses = 0u64;
    let variables = each_clause(board, model, |_| {
        clauses += 1;
        Ok(())
    })?;
    writeln!(out, "c {n} queens. Variable row * {n} + column + 1 is a queen on that square, counted from 0.")?;
    writeln!(out, "p cnf {variables} {clauses}")?;
    let mut digits = itoa::Buffer::new();
    let written = each_clause(board, model, |literals| {
        for &literal in literals {
            out.write_all(digits.format(literal).as_bytes())?;
            out.write_all(b" ")?;
        }
        out.write_all(b"0\n")
    });
    written.map(drop)
}

/// Calls `clause` with the literals of each clause, and returns the number of variables.
fn each_clause(board: &Board, model: &Model, mut clause: impl FnMut(&[i32]) -> io::Result<()>) -> io::Result<Variable> {
    let mut variables = model.n().pow(2);
    let mut squares = Vec::new();
    let rows_and_columns = model.rows_and_columns().map(|line| (line, true));
    for (line, needs_a_queen) in rows_and_columns.chain(model.diagonals().map(|line| (line, false))) {
        squares.clear();
        squares.extend(model.on(line).map(u32::cast_signed));
        if needs_a_queen {
            clause(&squares)?;
        }
        let mut rest = &mut squares[..];
        while rest.len() > LONGEST_IN_PAIRS {
            variables += 1;
            let helper = variables.cast_signed();
            let group = &rest[..GROUP];
            in_pairs(group, &mut clause)?;
            group.iter().try_for_each(|&square| clause(&[-square, helper]))?;
            clause(&[group[0], group[1], group[2], group[3], -helper])?;
            rest = &mut rest[GROUP - 1..];
            rest[0] = helper;
        }
        in_pairs(rest, &mut clause)?;
    }
    board.queens().try_for_each(|queen| clause(&[model.variable(queen).cast_signed()]))?;
    (0..model.n()).flat_map(|row| model.closed_in(row)).try_for_each(|square| clause(&[-square.cast_signed()]))?;
    Ok(variables)
}

fn in_pairs(squares: &[i32], clause: &mut impl FnMut(&[i32]) -> io::Result<()>) -> io::Result<()> {
    (0..squares.len()).try_for_each(|at| squares[at + 1..].iter().try_for_each(|other| clause(&[-squares[at], -other])))
}
