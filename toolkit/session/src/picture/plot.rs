//! Line plots.

use std::ops::Range;

use plotters::prelude::*;

use super::{Flaw, flaw};
use crate::data::Data;

const SIZE: (u32, u32) = (720, 440);
const FONT: (&str, u32) = ("sans-serif", 16);
/// Okabe and Ito's colours, which stay distinct for readers who are colour-blind.
const COLOURS: [RGBColor; 7] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(0, 0, 0),
];

type Points = Vec<(f64, f64)>;

pub(super) fn svg(data: &Data) -> Result<Vec<u8>, Flaw> {
    let series = series(data)?;
    let finite = || series.iter().flat_map(|it| &it.1).filter(|point| is_finite(point));
    let (xs, ys) = (extent(finite().map(|it| it.0), 0.0)?, extent(finite().map(|it| it.1), 0.05)?);

    let corner = emptiest_corner(&Vec::from_iter(finite().copied()), &xs, &ys);

    let (width, height) = (xs.end - xs.start, ys.end - ys.start);
    let mut text = String::new();
    let area = SVGBackend::with_string(&mut text, SIZE).into_drawing_area();
    area.fill(&WHITE)?;
    let mut chart = ChartBuilder::on(&area)
        .margin(16)
        .margin_right(32)
        .x_label_area_size(28)
        .y_label_area_size(64)
        .build_cartesian_2d(xs, ys)?;
    chart
        .configure_mesh()
        .max_light_lines(0)
        .bold_line_style(BLACK.mix(0.1))
        .label_style(FONT)
        .x_label_formatter(&|&x| tick(x, width))
        .y_label_formatter(&|&y| tick(y, height))
        .draw()?;
    for ((name, points), colour) in series.iter().zip(COLOURS.iter().cycle()) {
        let style = colour.stroke_width(2);
        // A line is broken where a point is not finite.
        for stretch in points.split(|point| !is_finite(point)).filter(|it| !it.is_empty()) {
            let line = LineSeries::new(stretch.iter().copied(), style.filled());
            chart.draw_series(line.point_size(if stretch.len() == 1 { 3 } else { 0 }))?;
        }
        chart
            .draw_series(std::iter::empty::<PathElement<_>>())?
            .label(name.replace(char::is_control, " "))
            .legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], style));
    }
    chart
        .configure_series_labels()
        .position(corner)
        .background_style(WHITE.mix(0.85))
        .border_style(BLACK.mix(0.3))
        .label_font(FONT)
        .draw()?;
    area.present()?;
    drop(chart);
    drop(area);
    Ok(text.into_bytes())
}

/// Each line, with its name.
fn series(data: &Data) -> Result<Vec<(String, Points)>, Flaw> {
    let parts: Vec<_> = match data {
        _ if named(data)?.is_some() => vec![(None, data)],
        Data::Block(fields) if fields[0].0.is_some() || points(data)?.is_none() => {
            fields.iter().map(|(name, line)| (name.as_deref(), line)).collect()
        }
        Data::Sequence(lines) if points(data)?.is_none() => {
            lines.iter().map(|it| (None, it)).collect()
        }
        line => vec![(Some("y"), line)],
    };
    let line = |(number, (name, data)): (usize, (Option<&str>, &Data))| match named(data)? {
        Some(named) => Ok(named),
        None => {
            let name = name.map_or_else(|| number.to_string(), str::to_owned);
            Ok((name, points(data)?.ok_or(Flaw::Type)?))
        }
    };
    (1..).zip(parts).map(line).collect()
}

/// A pair of a name and a line.
fn named(data: &Data) -> Result<Option<(String, Points)>, Flaw> {
    let Data::Block(fields) = data else { return Ok(None) };
    let [(None, Data::Text(name)), (None, line)] = &fields[..] else { return Ok(None) };
    Ok(points(line)?.map(|points| (name.clone(), points)))
}

/// Numbers, a sequence of points, or a pair of sequences of numbers.
fn points(data: &Data) -> Result<Option<Points>, Flaw> {
    let point = |point: &Data| match point {
        Data::Block(pair) if let [(_, Data::Number(x)), (_, Data::Number(y))] = pair[..] => {
            Some((x, y))
        }
        _ => None,
    };
    Ok(match data {
        Data::Sequence(points) => points.iter().map(point).collect(),
        Data::Block(pair)
            if let [(_, xs), (_, ys)] = &pair[..]
                && let (Some(xs), Some(ys)) = (xs.numbers(), ys.numbers()) =>
        {
            if xs.len() != ys.len() {
                return flaw(format!("there are {} values of x, but {} of y", xs.len(), ys.len()));
            }
            Some(xs.into_iter().zip(ys).collect())
        }
        _ => data.numbers().map(|ys| (0..).map(f64::from).zip(ys).collect()),
    })
}

/// Where the legend hides the fewest points.
fn emptiest_corner(points: &[(f64, f64)], xs: &Range<f64>, ys: &Range<f64>) -> SeriesLabelPosition {
    use SeriesLabelPosition::{LowerLeft, LowerRight, UpperLeft, UpperRight};
    let is_near = |value: f64, end: f64, axis: &Range<f64>| {
        (value - end).abs() < (axis.end - axis.start) / 4.0
    };
    let corners = [
        (UpperRight, xs.end, ys.end),
        (UpperLeft, xs.start, ys.end),
        (LowerRight, xs.end, ys.start),
        (LowerLeft, xs.start, ys.start),
    ];
    let hidden = |&(_, x, y): &(_, f64, f64)| {
        points.iter().filter(|it| is_near(it.0, x, xs) && is_near(it.1, y, ys)).count()
    };
    corners.into_iter().min_by_key(hidden).map_or(UpperRight, |corner| corner.0)
}

fn is_finite(&(x, y): &(f64, f64)) -> bool {
    x.is_finite() && y.is_finite()
}

/// The range of an axis, with this fraction to spare at each end.
fn extent(values: impl Iterator<Item = f64>, margin: f64) -> Result<Range<f64>, Flaw> {
    let ends = values.map(|it| (it, it)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
    let Some((low, high)) = ends else { return flaw("there are no finite points to plot") };
    let size = low.abs().max(high.abs());
    if size > 1e300 {
        return flaw("a coordinate is beyond 1e300");
    }
    // Ticks are found by adding steps, which must be large enough to make a difference.
    let is_flat = high - low <= (size * 1e-9).max(1e-300);
    let spare = if is_flat { (size * 0.1).max(1.0) } else { (high - low) * margin };
    Ok(low - spare..high + spare)
}

/// A tick's label on an axis of this length, without the noise of the sums that led to it.
fn tick(value: f64, length: f64) -> String {
    let rounded: f64 = format!("{value:.11e}").parse().unwrap_or(value);
    match rounded.abs() {
        size if size < length * 1e-9 => "0".into(),
        1e-4..1e7 => rounded.to_string(),
        _ => format!("{rounded:e}"),
    }
}
