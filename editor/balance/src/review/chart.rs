//! A result by distance, before and after, as SVG.

use maud::{Markup, html};

use crate::{Curve, Estimate, Metric};

const WIDTH: f64 = 340.0;
const HEIGHT: f64 = 190.0;
const LEFT: f64 = 34.0;
const RIGHT: f64 = WIDTH - 10.0;
const TOP: f64 = 26.0;
const BOTTOM: f64 = HEIGHT - 34.0;

/// Round values from zero to at least the most, about five in all.
fn ticks(most: f64) -> Vec<f64> {
    let rough_step = most.max(1.0) / 5.0;
    let power = 10_f64.powf(rough_step.log10().floor());
    let step = [1.0, 2.0, 5.0]
        .into_iter()
        .map(|factor| factor * power)
        .find(|step| *step >= rough_step)
        .unwrap_or(10.0 * power);
    (0..=(most.max(1.0) / step).ceil() as u32).map(|count| (f64::from(count) * step * 100.0).round() / 100.0).collect()
}

pub(super) fn before_and_after(metric: Metric, curves: &[Curve; 2]) -> Markup {
    let series = curves.each_ref().map(|curve| {
        curve
            .iter()
            .filter_map(|(distance_m, measurement)| Some((*distance_m, metric.read(measurement)?)))
            .collect::<Vec<_>>()
    });
    let points = || series.iter().flatten();
    let x_ticks = ticks(points().map(|(distance_m, _)| *distance_m).fold(0.0, f64::max));
    let y_ticks =
        ticks(points().map(|(_, estimate)| estimate.high).filter(|high| high.is_finite()).fold(0.0, f64::max));
    let share_of = |ticks: &[f64], value: f64| (value / ticks[ticks.len() - 1]).min(1.0);
    let x = |distance_m| format!("{:.1}", LEFT + (RIGHT - LEFT) * share_of(&x_ticks, distance_m));
    let y = |value| format!("{:.1}", BOTTOM - (BOTTOM - TOP) * share_of(&y_ticks, value));
    let line = |points: &[(f64, Estimate)], pick: fn(&Estimate) -> f64| {
        points
            .iter()
            .map(|(distance_m, estimate)| format!("{},{}", x(*distance_m), y(pick(estimate))))
            .collect::<Vec<_>>()
    };
    let band = |points: &[(f64, Estimate)]| {
        let lower = line(points, |estimate| estimate.low).into_iter().rev();
        line(points, |estimate| estimate.high).into_iter().chain(lower).collect::<Vec<_>>().join(" ")
    };
    let unit = metric.unit().trim();
    let title = if unit.is_empty() { metric.title().into() } else { format!("{} ({unit})", metric.title()) };
    html! {
        svg viewBox={ "0 0 " (WIDTH) " " (HEIGHT) } role="img" aria-label={ (title) " by distance, before and after" } {
            text.title x="0" y="12" { (title) }
            @for tick in &y_ticks {
                line.grid x1=(LEFT) x2=(RIGHT) y1=(y(*tick)) y2=(y(*tick)) {}
                text x=(LEFT - 5.0) y=(y(*tick)) dy="3" text-anchor="end" { (tick) }
            }
            @for tick in &x_ticks { text x=(x(*tick)) y=(BOTTOM + 14.0) text-anchor="middle" { (tick) } }
            text x=((LEFT + RIGHT) / 2.0) y=(HEIGHT - 5.0) text-anchor="middle" { "Distance (m)" }
            @for ((points, side), legend_x) in series.iter().zip(["before", "after"]).zip([RIGHT - 118.0, RIGHT - 52.0]) {
                g class=(side) {
                    polygon points=(band(points)) {}
                    polyline points=(line(points, |estimate| estimate.value).join(" ")) {}
                    polyline points={ (legend_x) ",9 " (legend_x + 16.0) ",9" } {}
                }
                text x=(legend_x + 20.0) y="12" { (side) }
            }
        }
    }
}
