//! Worlds that are painted as a maze, or drawn as states and arrows.

use psr::builder::{BuiltWorld, Design, DesignFacts};

fn built(design: Option<Design>) -> psr::Result<Option<BuiltWorld>> {
    design.map(Design::build).transpose()
}

calls! {
    engine;

    buildWorld(design: Design) -> BuiltWorld { design.build()? }
    /// A blank design, or that of a built-in maze.
    startingWorld(name: String) -> Option<BuiltWorld> { built(Design::named(&name))? }
    /// The design in a world that a link carries, if it has one.
    unpackWorld(packed: String) -> Option<BuiltWorld> { built(Design::unpack(&packed)?)? }
    /// The same for a world of the user's, by its name.
    builtWorld(name: String) -> Option<BuiltWorld> { built(engine.registry.source(&name)?.design().cloned())? }
    /// This can take long on a large maze, so nothing should wait for it.
    designFacts(design: Design) -> DesignFacts { design.facts()? }
    /// The text of its `.POMDP` file.
    designFile(design: Design) -> String { design.to_pomdp()? }
}
