use crate::learner::panel::{Bar, Figure, Panel};
use alloc::{format, vec::Vec};

/// So many values beyond the cut are drawn.
const SHOWN_BEYOND: usize = 8;

/// The singular values of a table's deviations, of which `kept` made the model. They are numbered from 2,
/// since the table's mean is the first dimension.
pub fn spectrum_panel(values: &[f64], kept: usize, threshold: Option<f64>, rule: &str) -> Panel {
    let bar =
        |(index, &value): (usize, &f64)| Bar { label: format!("{}", index + 2), value, marked: index < kept };
    let bars: Vec<Bar> = values.iter().enumerate().take(kept + SHOWN_BEYOND).map(bar).collect();
    let between =
        values.get(kept.wrapping_sub(1)).zip(values.get(kept)).map(|(last, next)| libm::sqrt(last * next));
    Panel {
        title: "Singular values",
        caption: format!(
            "Each bar is one independent way in which predictions change from history to history; dimension 1, their mean, is always kept. Real ones stand above a level floor of noise. {rule}"
        ),
        figure: Figure::Bars { axis: "Singular value", log: true, bars, threshold: threshold.or(between) },
    }
}
