//! The id, title and caption of each figure in a learner's snapshot.

use psr_core::learner::figure::{Cutoff, Diagram, Figure, Subject};
use psr_core::numeric::grouped;
use serde::Serialize;

/// A figure of a learner's insides, with its text.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Panel {
    /// What links and lessons call it. It stays the same when the title changes.
    pub id: String,
    /// Its heading.
    pub title: String,
    /// What to look for, in a sentence or two.
    pub caption: String,
    /// In a bar chart, the label of the axis along which the bars stand.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub items: Option<&'static str>,
    /// What to draw.
    pub figure: Figure,
}

impl From<Diagram> for Panel {
    fn from(Diagram { subject, figure }: Diagram) -> Self {
        let (id, title) = id_and_title(&subject);
        Self {
            id: id.into(),
            title: title.into(),
            caption: caption(&subject),
            items: items(&subject),
            figure,
        }
    }
}

fn id_and_title(subject: &Subject) -> (&str, &str) {
    match subject {
        Subject::PredictionMatrix { .. } => ("the-prediction-matrix", "The prediction matrix"),
        Subject::NextRow => ("the-next-row", "The next row"),
        Subject::Discovery { .. } => ("discovery", "Discovery"),
        Subject::SearchTree { .. } => ("the-search-tree", "The search tree"),
        Subject::BestScore => ("the-best-score-so-far", "The best score so far"),
        Subject::HistoryClusters { .. } => ("clusters-of-histories", "Clusters of histories"),
        Subject::SingularValues(_) => ("singular-values", "Singular values"),
        Subject::DimensionSelection => ("choosing-the-dimension", "Choosing the dimension"),
        Subject::StateCountSelection => ("choosing-the-number-of-states", "Choosing the number of states"),
        Subject::OrderSelection => ("choosing-how-much-to-remember", "Choosing how much to remember"),
        Subject::Likelihood => ("likelihood-by-iteration", "Likelihood by iteration"),
        Subject::ModelsTried => ("models-tried", "Models tried"),
        Subject::StatesInUse => ("states-in-use", "States in use"),
        Subject::TrainingCurve { .. } => ("loss-by-round", "Loss by round"),
        Subject::MixtureWeights => ("weights", "Weights"),
        Subject::Other { id, title, .. } => (id, title),
    }
}

fn items(subject: &Subject) -> Option<&'static str> {
    Some(match subject {
        Subject::Discovery { .. } => "Candidate test",
        Subject::SingularValues(_) => "Number of the singular value",
        Subject::DimensionSelection => "Dimension",
        Subject::StateCountSelection => "Size of the model",
        Subject::OrderSelection => "Steps remembered",
        Subject::MixtureWeights => "Learner",
        _ => return None,
    })
}

fn caption(subject: &Subject) -> String {
    match subject {
        Subject::PredictionMatrix { rows_shown, rows, columns_shown, columns } => format!(
            "Each row is a history, newest first, and each column a test: {rows_shown} of {} rows and \
             {columns_shown} of {columns} columns. The marked columns are the core tests, and all the others \
             are estimated from them.",
            grouped(*rows)
        ),
        Subject::NextRow => "Every step adds one row to the matrix, stage by stage.".into(),
        Subject::Discovery { interval, core_condition } => format!(
            "A low condition number means that a test says something which the core tests do not. Every \
             {} steps the lowest is chosen, if it is under the threshold. That of the core tests alone \
             is {}.",
            grouped(*interval),
            if *core_condition < 100.0 { format!("{core_condition:.1}") } else { grouped(*core_condition as usize) }
        ),
        Subject::SearchTree { nodes_shown, nodes } => format!(
            "A path from the root is a set of tests, and a node's value is the mean score of the simulations \
             through it.{}",
            if nodes_shown < nodes { format!(" {nodes_shown} of {nodes} nodes are shown.") } else { String::new() }
        ),
        Subject::BestScore => "Each simulation scores one set of tests, and lower is better. The search can \
             be stopped at any time."
            .into(),
        Subject::HistoryClusters { clusters_shown, clusters, entropy } => format!(
            "The chosen tests sort the histories into {clusters} clusters, each named after its commonest; \
             the {clusters_shown} largest are shown. With core tests, a cluster and a step decide the next \
             cluster. Here the entropy of that transition is {entropy:.3}."
        ),
        Subject::SingularValues(cutoff) => format!(
            "Bar 1 belongs to the empty test, and is always kept. Each other bar is one independent way \
             in which predictions change from history to history. Real ones stand above the many small bars that \
             noise makes. {}",
            cutoff_rule(*cutoff)
        ),
        Subject::DimensionSelection => "Models of growing dimension learn from four fifths of the training \
             steps and predict the rest. A larger one is preferred only where it is clearly better."
            .into(),
        Subject::StateCountSelection => {
            "Each size is fitted to four fifths of the steps and judged on the rest.".into()
        }
        Subject::OrderSelection => "Each step is predicted before it is counted. A longer memory can tell \
             more apart, but has fewer examples of each case."
            .into(),
        Subject::Likelihood => {
            "Fewer bits mean a higher likelihood, and no iteration makes it worse. A flat \
             stretch is not the end: EM often gains little for dozens of iterations before it finds structure."
                .into()
        }
        Subject::ModelsTried => "Each point is a model after a round of splitting and merging states. Its \
             score includes a penalty for every number that it fits, and the lowest wins."
            .into(),
        Subject::StatesInUse => "From time to time it searches its latest steps for better states. A new \
             model takes over only if it predicts the steps that follow better than the old one."
            .into(),
        Subject::TrainingCurve { best_round } => format!(
            "Each round trains on about seven eighths of the steps. Where the loss on the others stops falling, \
             the network has begun to fit noise. It keeps round {best_round}, and ends with a few rounds on all \
             the steps."
        ),
        Subject::MixtureWeights => {
            "Each learner is fitted to five sixths of the training steps. These weights \
             give the mixture that predicts the rest best. A learner with very little is left out."
                .into()
        }
        Subject::Other { caption, .. } => caption.clone(),
    }
}

fn cutoff_rule(cutoff: Cutoff) -> String {
    match cutoff {
        Cutoff::Given => "The cut is at the rank given.".into(),
        Cutoff::HeldOut => {
            "The cut is where more stopped helping on steps that it did not learn from.".into()
        }
        Cutoff::Noise { round, histories, tests } => format!(
            "This is round {round}, with {histories} histories and {tests} tests. The line is the most that \
             sampling error is expected to give."
        ),
    }
}
