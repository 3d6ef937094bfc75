use crate::limits::FILE_BYTES;
use psr_core::model::GuardError;
use psr_core::numeric::grouped;

/// The rules of a model file's fields.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[expect(missing_docs, reason = "each variant's message says what it and its fields mean")]
pub enum ModelDamage {
    #[error("it needs start, normaliser and operators, or else one of markov, recurrent and blend")]
    NoDynamics,
    #[error("the actions and the observations each need a list of different labels")]
    Labels,
    #[error(transparent)]
    Guard(GuardError),
    #[error("start and normaliser must be equally long, and not empty")]
    Normaliser,
    #[error("each operator needs a listed action and observation of its own")]
    OperatorPair,
    #[error("an operator has an entry beyond the length of start")]
    OperatorEntry,
    #[error("each operator needs either entries, or a matrix with as many rows and columns as start is long")]
    OperatorForm,
    #[error("the markov table does not hang together")]
    MarkovTable,
    #[error("the recurrent network's classes, priors and weights do not fit its labels and each other")]
    Network,
    #[error("the weights of the blend's parts must add up to 1, with none below 0")]
    BlendWeights,
    #[error("a core test has an action or observation that is not listed")]
    CoreTest,
    #[error("the edges of the bins must be few, and rise")]
    BinEdges,
    #[error("escape must lie between 0 and 1")]
    Escape,
    #[error("unseen has an observation that is not listed")]
    Unseen,
    #[error(
        "states must have a short name for each group, and a group, a share and shares of the actions for each state"
    )]
    StateNotes,
}

/// Why a model was not saved.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[expect(missing_docs, reason = "each variant's message says what it and its fields mean")]
pub enum SaveError {
    #[error("The model cannot be saved, because some of its numbers have overflowed.")]
    Overflow,
    #[error(
        "A model file holds a linear, Markov or recurrent model, or a mixture of those, and this is of another kind."
    )]
    CustomModel,
    #[error("The model is too large to save. The limit is {} {}, and this has more.", grouped(FILE_BYTES.most), FILE_BYTES.things)]
    TooLarge,
}
