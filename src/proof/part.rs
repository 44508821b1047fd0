//! A part of the proof of a search: steps which show that some assumptions cannot all hold.
//!
//! A queen that the search has refuted is a `pbc` step: the checker assumes her, follows the steps inside, and forgets
//! them at the `qed`. So a step does not repeat the path above it, and the checker does not work that path out again.
//! The last square of a line needs no step of its own: once the others are refuted, it is forced.
//!
//! In VeriPB's terms, `pbc` is a proof by contradiction, and `rup` is reverse unit propagation: a claim that the
//! checker confirms by assuming its opposite and placing the queens that this forces.

use std::sync::Arc;

use super::model::Variable;

pub(super) const CONTRADICTION: &str = "rup >= 1;\n";

/// A queen with no more steps below her than this gets plain `rup` steps, which then cost the checker less.
const MOST_PLAIN: u32 = 12;

#[derive(Clone)]
pub(super) enum Step {
    /// This assumption is false, as the next `inner` steps show, which make it.
    Dead { assumption: Assumption, inner: u32 },
    /// A `pol` step.
    Sum(Arc<str>),
}

/// A variable and its value: mostly a square, and whether it has a queen.
pub(super) type Assumption = (Variable, bool);

#[derive(Default)]
pub(super) struct Part {
    pub(super) label: u64,
    /// The whole proof has none.
    pub(super) assumed: Vec<Assumption>,
    pub(super) steps: Vec<Step>,
    /// The parts that it rests on: one for a queen on the next square, and one for none.
    pub(super) halves: Option<[u64; 2]>,
    /// The part of which this is a half. It is written by whoever writes its second half.
    pub(super) whole: Option<Arc<Part>>,
}

impl Part {
    /// Every variable that it makes an assumption about.
    pub(super) fn variables(&self) -> impl Iterator<Item = Variable> {
        let made = self.steps.iter().filter_map(|step| match step {
            Step::Dead { assumption, .. } => Some(assumption),
            Step::Sum(_) => None,
        });
        self.assumed.iter().chain(made).map(|&(variable, _)| variable)
    }

    pub(super) fn text(&self) -> Vec<u8> {
        let mut text = Text(Vec::with_capacity(32 * self.steps.len()));
        if self.assumed.is_empty() {
            text.nested(&self.steps);
            text.put(CONTRADICTION);
            return text.0;
        }
        text.put(&format!("@p{} pbc", self.label));
        self.assumed.iter().for_each(|&assumption| text.denial(assumption));
        text.put(" >= 1 : subproof\n");
        text.nested(&self.steps);
        text.put("qed;\n");
        self.halves.iter().for_each(|[with, without]| text.put(&format!("del id @p{with} @p{without};\n")));
        text.0
    }
}

/// The steps that are inside no other.
pub(super) fn outermost(mut steps: &[Step]) -> impl Iterator<Item = (&Step, &[Step])> {
    std::iter::from_fn(move || {
        let step = steps.split_off_first()?;
        Some((step, steps.split_off(..if let Step::Dead { inner, .. } = step { *inner as usize } else { 0 })?))
    })
}

struct Text(Vec<u8>);

impl Text {
    #[inline(always)]
    fn put(&mut self, text: &str) {
        self.0.extend_from_slice(text.as_bytes());
    }

    #[inline(always)]
    fn denial(&mut self, (square, has_queen): Assumption) {
        if has_queen {
            self.put(" 1 ~x")
        } else {
            self.put(" 1 x")
        }
        self.put(itoa::Buffer::new().format(square));
    }

    fn nested(&mut self, steps: &[Step]) {
        let mut open = vec![outermost(steps)];
        let mut path = Vec::new();
        while let Some(level) = open.last_mut() {
            match level.next() {
                Some((&Step::Dead { assumption, inner }, inside)) if inner > MOST_PLAIN => {
                    self.put("pbc");
                    self.denial(assumption);
                    self.put(" >= 1 : subproof\n");
                    open.push(outermost(inside));
                }
                Some((step, inside)) => self.plain(step, inside, &mut path),
                None => {
                    open.pop();
                    self.put(if open.is_empty() { "" } else { "qed;\n" });
                }
            }
        }
    }

    fn plain(&mut self, step: &Step, inside: &[Step], path: &mut Vec<Assumption>) {
        match step {
            Step::Sum(sum) => self.put(sum),
            Step::Dead { assumption, .. } => {
                path.push(*assumption);
                outermost(inside).for_each(|(step, inside)| self.plain(step, inside, path));
                self.put("rup");
                path.iter().for_each(|&assumption| self.denial(assumption));
                self.put(" >= 1;\n");
                path.pop();
            }
        }
    }
}
