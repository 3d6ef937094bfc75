//! The designs to start from: two blank ones, and the built-in mazes.

use super::Design;

/// Each name with the lines of its design, which have `;` between them.
const DESIGNS: [(&str, &str); 6] = [
    (
        "maze",
        "kind: maze; row: #########; row: #########; row: #########; row: #########; row: #########; \
         row: #########; row: #########",
    ),
    (
        "graph",
        "kind: graph; actions: go; state: A shows light at 22 72; state: B shows dark at 78 72; \
         arrow: A go B 100% pays 0; arrow: B go A 100% pays 0",
    ),
    ("cheese", "kind: maze; row: .....; row: .#.#.; row: .#G#."),
    ("maze-4x3", "kind: maze; senses: east west; slip: 20%; step: -0.04; row: ...G; row: .#.X; row: ...."),
    ("t-maze", "kind: maze; moves: one-way; senses: east; row: ######G; row: C......; row: ######G"),
    (
        "hallway2",
        "kind: maze; moves: turning; slip: 20%; noise: 10%; \
         row: #.....#; row: ..#.#..; row: #.#.#.#; row: ..#.#.G; row: #.....#",
    ),
];

impl Design {
    /// `maze` and `graph` are blank. `cheese`, `maze-4x3`, `t-maze` and `hallway2` are the built-in worlds.
    pub fn named(name: &str) -> Option<Self> {
        let (_, lines) = DESIGNS.iter().find(|(known, _)| *known == name)?;
        Self::of_lines(&mut lines.split("; ").chain([super::text::END]).enumerate()).ok()
    }

    /// The other built-in mazes are the same in the builder.
    pub(super) fn difference_from_original(&self) -> Option<&'static str> {
        (Self::named("maze-4x3").as_ref() == Some(self)).then_some(
            "This differs from the built-in 4x3 Maze in two ways. Its exits pay on arrival, not a step later. And \
             in the published file, going east from row 3, column 3 can slip west. Here it cannot.",
        )
    }
}
