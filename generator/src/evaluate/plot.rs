//! Draws bits a game by policy as an SVG bar chart.

use super::Measurement;
use anyhow::Result;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

const FITTED: RGBColor = RGBColor(0, 114, 178);
const SIMPLE: RGBColor = RGBColor(150, 190, 215);
const MARK: RGBColor = RGBColor(213, 94, 0);
const FONT: (&str, i32) = ("sans-serif", 17);

/// The last policy is highlighted. `full_marks` draws a line at that many bits.
pub fn svg(title: &str, policies: &[&Measurement], full_marks: Option<f64>) -> Result<String> {
    let bits: Vec<f64> = policies.iter().map(|policy| policy.estimate.bits_per_game).collect();
    let (rows, longest) = (bits.len() as f64, bits.iter().copied().fold(1.0, f64::max));
    let mut svg = String::new();
    {
        let page = SVGBackend::with_string(&mut svg, (760, 300)).into_drawing_area();
        page.fill(&WHITE)?;
        let mut chart = ChartBuilder::on(&page)
            .caption(title, ("sans-serif", 20))
            .margin(14)
            .x_label_area_size(26)
            .build_cartesian_2d(0.0..longest * 1.1, -0.5..rows + 0.1)?;
        chart
            .configure_mesh()
            .disable_mesh()
            .disable_y_axis()
            .x_label_formatter(&|x| format!("{x:.0}"))
            .label_style(FONT)
            .draw()?;

        let label = |text: String, at: (f64, f64), colour: RGBColor, side: HPos| {
            Text::new(text, at, FONT.into_font().color(&colour).pos(Pos::new(side, VPos::Center)))
        };
        for (row, (policy, &bits)) in policies.iter().zip(&bits).enumerate() {
            let middle = rows - 1.0 - row as f64;
            let (fill, ink) =
                if row + 1 == policies.len() { (FITTED, WHITE) } else { (SIMPLE, BLACK) };
            chart.draw_series([Rectangle::new(
                [(0.0, middle - 0.4), (bits, middle + 0.4)],
                fill.filled(),
            )])?;
            chart.draw_series([
                label(policy.policy.to_owned(), (longest * 0.01, middle), ink, HPos::Left),
                label(format!("{bits:.1}"), (longest * 1.1, middle), BLACK, HPos::Right),
            ])?;
        }
        if let Some(line) = full_marks {
            chart.draw_series([PathElement::new(
                [(line, -0.5), (line, rows - 0.4)],
                MARK.stroke_width(2),
            )])?;
            chart.draw_series([label(
                format!("full marks: {line}"),
                (line, rows - 0.15),
                MARK,
                HPos::Center,
            )])?;
        }
        page.present()?;
    }
    Ok(svg)
}
