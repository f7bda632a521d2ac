//! `compare --plot`: a step's time against the agents and against the traces, as an SVG file.

use crate::Row;
use crate::army_targets::{FEW_TRACES, MORE_TRACES, SIDES, SMALL_SIDE, side_case, traces_case};

/// Both axes of a panel are logarithmic, and span this many pixels and this many powers of ten.
const PIXELS: f64 = 220.0;
const DECADES: f64 = 2.0;

/// Returns `None` unless all the cases that it needs were measured.
pub fn plot(rows: &[Row]) -> Option<String> {
    let point = |size: usize, case: String| Some((size, rows.iter().find(|row| row.case == case)?.ratio));
    let agents: Vec<_> = SIDES.iter().map(|&side| point(side, side_case(side))).collect::<Option<_>>()?;
    let traces: Vec<_> = MORE_TRACES.iter().map(|&count| point(count, traces_case(count))).collect::<Option<_>>()?;
    let left = panel(60, "Agents a side, in the skirmish", SMALL_SIDE, &agents);
    let right = panel(370, "Traces, at 5 against 50", FEW_TRACES, &traces);
    Some(format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 630 320" font-family="sans-serif" font-size="12">
<rect width="100%" height="100%" fill="white"/>
<text x="10" y="20">A step's time, as a multiple of the first point's. The dashed line grows in proportion.</text>
{left}{right}</svg>
"#
    ))
}

fn panel(left: u32, title: &str, least: usize, ratios: &[(usize, f64)]) -> String {
    let x = |size: usize| PIXELS * (size as f64 / least as f64).log10() / DECADES;
    let y = |ratio: f64| PIXELS * (1.0 - ratio.log10() / DECADES);
    let mut svg = format!(r#"<g transform="translate({left} 45)" text-anchor="middle">"#);
    svg += &format!(r#"<text x="{}" y="{}" font-weight="bold">{title}</text>"#, PIXELS / 2.0, PIXELS + 42.0);
    svg += &format!(r#"<path d="M0 {PIXELS}L{PIXELS} 0" stroke="gray" stroke-dasharray="4"/>"#);
    for ratio in [1.0, 10.0, 100.0] {
        let y = y(ratio);
        svg +=
            &format!(r#"<path d="M0 {y}h{PIXELS}" stroke="gainsboro"/><text x="-28" y="{}">{ratio}×</text>"#, y + 4.0);
    }
    let mut line = String::new();
    for &(size, ratio) in [(least, 1.0)].iter().chain(ratios) {
        let [x, y] = [x(size), y(ratio)];
        line += &format!("{x:.1},{y:.1} ");
        svg += &format!(r##"<circle cx="{x:.1}" cy="{y:.1}" r="3" fill="#0072b2"/>"##);
        svg += &format!(r#"<text x="{x:.1}" y="{:.1}">{ratio:.1}</text>"#, y - 9.0);
        svg += &format!(r#"<text x="{x:.1}" y="{}">{size}</text>"#, PIXELS + 20.0);
    }
    svg + &format!(r##"<polyline points="{line}" fill="none" stroke="#0072b2" stroke-width="2"/></g>"##) + "\n"
}
