//! Worlds that are painted as a maze, or drawn as states and arrows.
