//! The worked examples of the lessons.

use crate::Thrown;
use psr::domain::Pair;
use psr::worked::{NotWorkable, SmallMatrix, States, WorkedWorld};

fn refusal(why: NotWorkable) -> Thrown {
    Thrown::new(&why.to_string())
}

calls! {
    engine;

    /// A world's belief and predictive state after a history, with the working of the last step.
    workedStates(world: String, history: Vec<Pair>) -> States {
        WorkedWorld::new(&engine.source(&world, false)?).and_then(|world| world.states_after(&history)).map_err(refusal)?
    }
    /// A corner of a world's prediction matrix, as the picked columns explain it.
    smallMatrix(world: String, picked: Vec<usize>) -> SmallMatrix {
        WorkedWorld::new(&engine.source(&world, false)?).and_then(|world| world.small_matrix(&picked)).map_err(refusal)?
    }
}
