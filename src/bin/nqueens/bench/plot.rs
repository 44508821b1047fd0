//! Draws the plots as SVG. Each has its own white background, so it reads the same on light and dark pages.

use std::ops::RangeInclusive;

use plotters::coord::Shift;
use plotters::element::DashedPathElement;
use plotters::prelude::*;

use super::axis::Axis;
use super::statistics::Timing;
use crate::exit::{self, Result};

type Point = (f64, f64);
type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = std::result::Result<(), DrawingAreaErrorKind<std::io::Error>>;

/// Okabe and Ito's colours, which colour-blind readers can tell apart, with violet for their pale yellow, and brown.
const COLOURS: [RGBColor; 9] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(140, 90, 50),
    RGBColor(110, 50, 170),
    RGBColor(230, 159, 0),
    RGBColor(0, 0, 0),
    RGBColor(86, 180, 233),
];
const ALARM: RGBColor = RGBColor(190, 0, 0);
const GREY: RGBColor = RGBColor(110, 110, 110);
/// The pixels of a dash and of a gap.
const DASHES: [(u32, u32); 3] = [(9, 5), (2, 4), (18, 6)];
const FONT: &str = "sans-serif";
const WIDTH: i32 = 860;
/// The height without the legend, and that of one of its lines.
const HEIGHT: i32 = 540;
const LINE: i32 = 24;
/// The height of a second chart.
const SEQUEL: i32 = 440;
/// The largest N of a ladder's first chart, and the neighbours on each side that a point of its lines is the median of.
const SMALL: f64 = 100.0;
const NEIGHBOURS: usize = 4;

#[derive(Clone, Default)]
pub struct Curve {
    pub name: String,
    pub colour: usize,
    /// 0 is a solid line.
    pub dashes: usize,
    pub points: Vec<Point>,
    /// For some values of x, the lowest and the highest y.
    pub bars: Vec<[f64; 3]>,
    /// Whether a timeout cut the curve short. It then ends in a cross.
    pub is_cut: bool,
}

impl Curve {
    pub fn new(name: impl ToString, colour: usize, points: impl IntoIterator<Item = Point>) -> Self {
        Curve { name: name.to_string(), colour, points: points.into_iter().collect(), ..Curve::default() }
    }

    /// The share of runs that have no answer yet, against time (a survival curve).
    pub fn unsolved(name: impl ToString, colour: usize, runs: &[Timing]) -> Self {
        let mut answered: Vec<f64> = runs.iter().filter(|run| run.has_answer).map(|run| run.seconds).collect();
        answered.sort_by(f64::total_cmp);
        let share = |answered: usize| 1.0 - answered as f64 / runs.len() as f64;
        let mut points = vec![(0.0, 1.0)];
        for (before, &seconds) in answered.iter().enumerate() {
            // With many runs, steps that are too small to see are left out.
            let (time, height) = points[points.len() - 1];
            if seconds > 1.01 * time || share(before + 1) < 0.99 * height || before + 1 == answered.len() {
                points.extend([(seconds, height), (seconds, share(before + 1))]);
            }
        }
        let cut = runs.iter().filter(|run| !run.has_answer).map(|run| run.seconds).reduce(f64::min);
        points.extend(cut.map(|seconds| (seconds.max(points[points.len() - 1].0), share(answered.len()))));
        Curve { is_cut: cut.is_some(), ..Curve::new(name, colour, points) }
    }

    fn xs(curves: &[Curve]) -> impl Iterator<Item = f64> {
        curves.iter().flat_map(|curve| &curve.points).map(|point| point.0)
    }

    fn ys(curves: &[Curve]) -> impl Iterator<Item = f64> {
        let bars = curves.iter().flat_map(|curve| &curve.bars).flat_map(|bar| [bar[1], bar[2]]);
        curves.iter().flat_map(|curve| &curve.points).map(|point| point.1).chain(bars)
    }
}

pub struct Plot {
    axes: [Axis; 2],
    /// A thin grey line to read the curves against.
    reference: Option<(&'static str, [Point; 2])>,
    curves: Vec<Curve>,
    /// The radius of the dot on each point, or 0 for no dots.
    dot: u32,
    /// Whether a line follows the trend of its dots, and not each of them.
    is_smoothed: bool,
    /// A second chart, below this one, with the same curves.
    sequel: Option<Box<Plot>>,
    /// Bars that lie across the chart. Each has a name, and a length for each curve, which gives that part its colour.
    stacks: Vec<(String, Vec<f64>)>,
}

impl Plot {
    fn new(axes: [Axis; 2], reference: Option<(&'static str, [Point; 2])>, curves: Vec<Curve>, dot: u32) -> Self {
        Plot { axes, reference, curves, dot, is_smoothed: false, sequel: None, stacks: Vec::new() }
    }

    pub fn stacks(axis: &'static str, parts: &[&str], stacks: Vec<(String, Vec<f64>)>) -> Self {
        let x = Axis::linear(axis, stacks.iter().map(|(_, lengths)| lengths.iter().sum()));
        let curves = parts.iter().enumerate().map(|(colour, name)| Curve::new(name, colour, [])).collect();
        Plot { stacks, ..Plot::new([x, Axis::blank()], None, curves, 0) }
    }

    pub fn speedup(curves: Vec<Curve>) -> Self {
        let most = Curve::xs(&curves).fold(1.0, f64::max);
        let axes =
            [Axis::linear("threads", [most]).whole(), Axis::linear("speed-up", Curve::ys(&curves).chain([most]))];
        Plot::new(axes, Some(("ideal", [(0.0, 0.0), (most, most)])), curves, 4)
    }

    pub fn times(curves: Vec<Curve>) -> Self {
        let axes = [
            Axis::logarithmic("threads", Curve::xs(&curves)).whole(),
            Axis::logarithmic("seconds", Curve::ys(&curves)),
        ];
        Plot::new(axes, None, curves, 4)
    }

    /// The small sizes get a chart of their own. They are many, and their times jump from one N to the next.
    pub fn ladder(curves: Vec<Curve>, budget: Option<f64>) -> Self {
        let part = |sizes: RangeInclusive<f64>| -> Vec<Curve> {
            let within = |curve: &Curve| curve.points.iter().copied().filter(|at| sizes.contains(&at.0)).collect();
            curves.iter().map(|curve| Curve { points: within(curve), ..curve.clone() }).collect()
        };
        let chart = |x: Axis, curves: Vec<Curve>| {
            let reference = budget.map(|budget| ("budget", [(x.ends.start, budget), (x.ends.end, budget)]));
            Plot::new([x, Axis::logarithmic("seconds", Curve::ys(&curves).chain(budget))], reference, curves, 2)
        };
        let small = part(0.0..=SMALL);
        let large = part(SMALL..=f64::MAX);
        let has_large = Curve::xs(&large).any(|n| n > SMALL);
        let sequel = has_large.then(|| chart(Axis::logarithmic("N, from 100", Curve::xs(&large)), large).into());
        let x = Axis::linear("N, up to 100: a dot for each size, and their running median", Curve::xs(&small)).whole();
        Plot { is_smoothed: true, sequel, ..chart(x, small) }
    }

    pub fn unsolved(curves: Vec<Curve>) -> Self {
        let cut = curves.iter().filter(|curve| curve.is_cut).filter_map(|curve| Some(curve.points.last()?.0));
        let least = Curve::ys(&curves).filter(|&share| share > 0.0).fold(0.1, f64::min);
        let y = Axis::logarithmic("share still unsolved", [least / 1.5, 1.0]);
        let reference = cut.reduce(f64::min).map(|cut| ("timeout", [(cut, y.ends.start), (cut, y.ends.end)]));
        Plot::new([Axis::logarithmic("seconds", Curve::xs(&curves)), y], reference, curves, 0)
    }

    pub fn svg(&self, title: &str, subtitle: &str, caveats: &[String]) -> Result<String> {
        let mut svg = String::new();
        let places = self.legend_places();
        let sequel_height = if self.sequel.is_some() { SEQUEL } else { 0 };
        let height = HEIGHT + sequel_height + places.last().map_or(0, |place| place.1) + LINE;
        let paint = |svg| {
            let root = SVGBackend::with_string(svg, (WIDTH as u32, height as u32)).into_drawing_area();
            root.fill(&WHITE)?;
            let (above, below) = root.split_vertically(HEIGHT);
            // A long heading is made smaller to fit.
            let font =
                |text: &str, size: usize| (FONT, size.min(1750 / text.chars().count().max(1)) as u32).into_font();
            let above = above.margin(12, 0, 0, 0).titled(title, font(title, 26))?;
            let mut above = above.titled(subtitle, font(subtitle, 17).color(&GREY))?;
            for caveat in caveats {
                above = above.titled(caveat, font(caveat, 19).color(&ALARM))?;
            }
            self.chart(&above)?;
            let (between, below) = below.split_vertically(sequel_height);
            self.sequel.iter().try_for_each(|sequel| sequel.chart(&between))?;
            self.legend(&below, &places)?;
            root.present()
        };
        paint(&mut svg).map_err(|error| exit::internal(format!("cannot draw the plot: {error}")))?;
        Ok(svg)
    }

    fn chart(&self, area: &Area<'_>) -> Drawn {
        let [x, y] = &self.axes;
        let mut frame = ChartBuilder::on(area);
        frame.margin(20).margin_right(30).margin_bottom(8).x_label_area_size(50).y_label_area_size(75);
        let mut chart = frame.build_cartesian_2d(x.clone(), y.clone())?;
        let mut mesh = chart.configure_mesh();
        mesh.x_desc(x.name).y_desc(y.name).x_label_formatter(&Axis::label).y_label_formatter(&Axis::label);
        mesh.label_style((FONT, 17)).axis_desc_style((FONT, 19));
        mesh.light_line_style(TRANSPARENT).bold_line_style(BLACK.mix(0.12)).draw()?;

        let pixel = |point: &Point| {
            let (x, y) = chart.backend_coord(point);
            let (left, top) = area.get_base_pixel();
            (x - left, y - top)
        };
        if let Some((_, ends)) = &self.reference {
            area.draw(&DashedPathElement::new(ends.iter().map(pixel), 7, 5, GREY))?;
        }
        for (at, (name, lengths)) in self.stacks.iter().enumerate() {
            let [top, bottom] = [0.45, 0.9].map(|down| 1.0 - (at as f64 + down) / self.stacks.len() as f64);
            let mut left = 0.0;
            for (curve, length) in self.curves.iter().zip(lengths) {
                area.draw(&Rectangle::new(
                    [(left, top), (left + length, bottom)].each_ref().map(pixel),
                    style(curve).filled(),
                ))?;
                left += length;
            }
            let (x, y) = pixel(&(0.0, top));
            area.draw(&Text::new(&**name, (x + 4, y - 17), (FONT, 17)))?;
        }
        for curve in self.curves.iter().filter(|curve| !curve.points.is_empty()) {
            let points: Vec<_> = curve.points.iter().map(pixel).collect();
            let style = style(curve);
            for &[x, low, high] in &curve.bars {
                let [(x, low), (_, high)] = [low, high].map(|y| pixel(&(x, y)));
                let bar = [(x - 7, low), (x + 7, low), (x, low), (x, high), (x - 7, high), (x + 7, high)];
                area.draw(&PathElement::new(bar, style.stroke_width(1)))?;
            }
            let paint = style.color.mix(if self.is_smoothed { 0.3 } else { 1.0 }).filled();
            for &point in points.iter().filter(|_| self.dot > 0) {
                area.draw(&Circle::new(point, self.dot, paint))?;
            }
            if let Some(&end) = points.last().filter(|_| curve.is_cut) {
                area.draw(&Cross::new(end, 6, style))?;
            }
            line(area, curve, if self.is_smoothed { running_median(&points) } else { points })?;
        }
        Ok(())
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        self.curves.iter().map(|curve| &*curve.name).chain(self.reference.map(|(name, _)| name))
    }

    /// The legend runs in lines below the chart, where it hides nothing.
    fn legend_places(&self) -> Vec<(i32, i32)> {
        let place = |(x, y): &mut (i32, i32), name: &str| {
            let width = 64 + 8 * name.chars().count() as i32;
            if *x > 95 && *x + width > WIDTH {
                (*x, *y) = (95, *y + LINE);
            }
            Some((std::mem::replace(x, *x + width), *y))
        };
        self.names().scan((95, LINE / 2), place).collect()
    }

    fn legend(&self, area: &Area<'_>, places: &[(i32, i32)]) -> Drawn {
        for (at, (name, &(x, y))) in self.names().zip(places).enumerate() {
            let key = vec![(x, y), (x + 36, y)];
            match self.curves.get(at) {
                Some(curve) => line(area, curve, key)?,
                None => area.draw(&DashedPathElement::new(key, 7, 5, GREY))?,
            }
            area.draw(&Text::new(name, (x + 42, y - 6), (FONT, 17)))?;
        }
        Ok(())
    }
}

/// Near the ends, the window shrinks on both sides, so that a steady rise keeps its shape.
fn running_median(points: &[(i32, i32)]) -> Vec<(i32, i32)> {
    let median = |at: usize| {
        let reach = NEIGHBOURS.min(at).min(points.len() - 1 - at);
        let mut heights: Vec<i32> = points[at - reach..=at + reach].iter().map(|point| point.1).collect();
        (points[at].0, *heights.select_nth_unstable(reach).1)
    };
    (0..points.len()).map(median).collect()
}

fn style(curve: &Curve) -> ShapeStyle {
    COLOURS[curve.colour % COLOURS.len()].stroke_width(2)
}

fn line(area: &Area<'_>, curve: &Curve, mut points: Vec<(i32, i32)>) -> Drawn {
    points.dedup();
    match curve.dashes.checked_sub(1).map(|at| DASHES[at % DASHES.len()]) {
        Some((dash, gap)) => area.draw(&DashedPathElement::new(points, dash, gap, style(curve))),
        None => area.draw(&PathElement::new(points, style(curve))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_that_timed_out_keep_the_curve_up_to_its_end() {
        let runs = [(9.0, false), (2.0, true), (1.0, true), (9.1, false)];
        let runs = runs.map(|(seconds, has_answer)| Timing { seconds, has_answer });
        let curve = Curve::unsolved("", 0, &runs);
        assert_eq!(curve.points, [(0.0, 1.0), (1.0, 1.0), (1.0, 0.75), (2.0, 0.75), (2.0, 0.5), (9.0, 0.5)]);
        assert!(curve.is_cut && !Curve::unsolved("", 0, &runs[1..3]).is_cut);
    }
}
