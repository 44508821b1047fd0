//! The two plots. Each has its own white ground, so it reads the same on light and dark pages.

use plotters::coord::Shift;
use plotters::coord::ranged1d::ValueFormatter;
use plotters::prelude::*;

use super::machine::Machine;
use crate::error::{Error, Result};

type Points = Vec<(f64, f64)>;
type Drawn = std::result::Result<(), DrawingAreaErrorKind<std::io::Error>>;

/// Okabe and Ito's colours, which colour-blind readers can tell apart, with a violet for their pale yellow.
const COLOURS: [RGBColor; 8] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(0, 0, 0),
    RGBColor(110, 50, 170),
];
const GREY: RGBColor = RGBColor(110, 110, 110);
const FONT: &str = "sans-serif";

pub(super) fn speedup(title: &str, machine: &Machine, points: Points) -> Result<String> {
    let most = points.iter().fold(1.0, |most: f64, &(threads, speedup)| most.max(threads).max(speedup));
    page(title, machine, |area| {
        let mut chart = frame(area).build_cartesian_2d(0.0..most * 1.05, 0.0..most * 1.05)?;
        let whole = |threads: &f64| if threads.fract() == 0.0 { format!("{threads}") } else { String::new() };
        axes(&mut chart, ["threads", "speed-up"], &whole, &|speedup| format!("{}", *speedup as f32))?;
        curves(
            &mut chart,
            ("ideal", [(0.0, 0.0), (most, most)]),
            vec![("measured", points)],
            5,
            SeriesLabelPosition::UpperLeft,
        )
    })
}

pub(super) fn ladder(title: &str, machine: &Machine, budget: f64, ladders: Vec<(&str, Points)>) -> Result<String> {
    let points = || ladders.iter().flat_map(|(_, points)| points);
    let largest = 2.0 * points().fold(10.0, |largest: f64, point| largest.max(point.0));
    let quickest = points().fold(budget / 10.0, |quickest: f64, point| quickest.min(point.1)).max(1e-9) / 2.0;
    page(title, machine, |area| {
        let mut chart =
            frame(area).build_cartesian_2d((3.0..largest).log_scale(), (quickest..budget * 3.0).log_scale())?;
        let number = |value: &f64| {
            if (0.01..1e4).contains(value) { format!("{}", *value as f32) } else { format!("{value:.0e}") }
        };
        axes(&mut chart, ["N", "seconds"], &number, &number)?;
        curves(
            &mut chart,
            ("budget", [(3.0, budget), (largest, budget)]),
            ladders.clone(),
            2,
            SeriesLabelPosition::LowerRight,
        )
    })
}

fn page(
    title: &str,
    machine: &Machine,
    draw: impl FnOnce(&DrawingArea<SVGBackend<'_>, Shift>) -> Drawn,
) -> Result<String> {
    let mut svg = String::new();
    let paint = |svg| {
        let root = SVGBackend::with_string(svg, (860, 560)).into_drawing_area();
        root.fill(&WHITE)?;
        draw(
            &root
                .margin(12, 0, 0, 0)
                .titled(title, (FONT, 26))?
                .titled(&machine.to_string(), (FONT, 17).into_font().color(&GREY))?,
        )?;
        root.present()
    };
    paint(&mut svg).map_err(|error| Error::Internal(format!("cannot draw the plot: {error}")))?;
    Ok(svg)
}

fn frame<'a, 'b, 'c>(area: &'a DrawingArea<SVGBackend<'c>, Shift>) -> ChartBuilder<'a, 'b, SVGBackend<'c>> {
    let mut builder = ChartBuilder::on(area);
    builder.margin(20).x_label_area_size(50).y_label_area_size(75);
    builder
}

type Chart<'a, 'b, X, Y> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<X, Y>>;

fn axes<X, Y>(
    chart: &mut Chart<'_, '_, X, Y>,
    names: [&str; 2],
    x: &dyn Fn(&f64) -> String,
    y: &dyn Fn(&f64) -> String,
) -> Drawn
where
    X: Ranged<ValueType = f64> + ValueFormatter<f64>,
    Y: Ranged<ValueType = f64> + ValueFormatter<f64>,
{
    let mut mesh = chart.configure_mesh();
    mesh.x_desc(names[0]).y_desc(names[1]).x_label_formatter(x).y_label_formatter(y);
    mesh.label_style((FONT, 17))
        .axis_desc_style((FONT, 19))
        .light_line_style(TRANSPARENT)
        .bold_line_style(BLACK.mix(0.12))
        .draw()
}

/// Draws a dashed reference line, the curves with their points, and the legend.
fn curves<'a, 'b: 'a, X, Y>(
    chart: &mut Chart<'a, 'b, X, Y>,
    (reference, ends): (&str, [(f64, f64); 2]),
    curves: Vec<(&str, Points)>,
    dot: u32,
    legend: SeriesLabelPosition,
) -> Drawn
where
    X: Ranged<ValueType = f64>,
    Y: Ranged<ValueType = f64>,
{
    let key = |style: ShapeStyle| move |(x, y)| PathElement::new([(x, y), (x + 20, y)], style);
    chart.draw_series(DashedLineSeries::new(ends, 7, 5, GREY.into()))?.label(reference).legend(key(GREY.into()));
    for ((name, points), colour) in curves.into_iter().zip(COLOURS.iter().cycle()) {
        let line = LineSeries::new(points, colour.filled().stroke_width(2)).point_size(dot);
        chart.draw_series(line)?.label(name).legend(key(colour.stroke_width(3)));
    }
    chart
        .configure_series_labels()
        .position(legend)
        .label_font((FONT, 17))
        .background_style(WHITE)
        .border_style(GREY)
        .draw()
}
