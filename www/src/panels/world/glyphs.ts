// The icons of the built-in worlds' actions and observations, after their drawings. Each is 16 units square.

interface Shape {
  path: string;
  /** Without a fill it is a line. */
  fill?: "gold" | "orange" | "red" | "green" | "blue" | "ink";
  faint?: boolean;
}

/** An icon, or a few characters. */
export type Glyph = Shape[] | string;

const line = (path: string): Shape => ({ path });
const solid = (fill: Shape["fill"], path: string): Shape => ({ path, fill });
const disc = (x: number, y: number, r: number) =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

const SIDES = ["M2 2h12", "M14 2v12", "M2 14h12", "M2 2v12"];
/** A cell from above. `sides` goes clockwise from the top, with 1 for a wall. */
const walls = (sides: string): Shape[] => [
  ...SIDES.map((path, side) => ({ path, faint: sides[side] !== "1" })),
  solid("blue", disc(8, 8, 2)),
];
const wallsWhere = <Side>(sides: Side[], isWall: (side: Side) => boolean) =>
  walls(sides.map((side) => Number(isWall(side))).join(""));

const UP = [line("M8 13V3M4 7l4-4 4 4")];
const DOWN = [line("M8 3v10M4 9l4 4 4-4")];
const RIGHT = [line("M3 8h10M9 4l4 4-4 4")];
const LEFT = [line("M13 8H3M7 4L3 8l4 4")];
const TURN_LEFT = [line("M12 14V9a3 3 0 0 0-3-3H3M6 3L3 6l3 3")];
const TURN_RIGHT = [line("M4 14V9a3 3 0 0 1 3-3h6M10 3l3 3-3 3")];
const TURN_ROUND = [line("M12 13V6.5a3.5 3.5 0 0 0-7 0V13M2.5 10.5L5 13l2.5-2.5")];
const STAY = [line("M6 4v8M10 4v8")];
const NOTHING = [line(`${disc(8, 8, 4.5)}M4.8 11.2l6.4-6.4`)];
const EAR = [line("M4 6.5a4 4 0 0 1 8 0c0 3-2.5 3-2.8 5.3a2.3 2.3 0 0 1-4.4.4M6.5 6.5a1.5 1.5 0 0 1 3 0")];
const LENS = [line(`${disc(6.5, 6.5, 4)}M9.5 9.5L14 14`)];
const SPRAY = [solid("blue", "M2.5 6h6v8.5h-6z"), line("M5.5 6V3.5h2M11 2.5h0M14 1.5h0M11 5h0M14 4h0M14 6.5h0")];
const STAR = [solid("gold", "M8 1.5l2 4.2 4.5.6-3.3 3.1.8 4.5L8 11.7l-4 2.2.8-4.5-3.3-3.1L6 5.7z")];
const CROSS = [solid("red", "M4.5 2L8 5.5 11.5 2 14 4.5 10.5 8l3.5 3.5-2.5 2.5L8 10.5 4.5 14 2 11.5 5.5 8 2 4.5z")];
const TICK = [solid("green", "M1.5 8.5l2.2-2.2 2.6 2.6 6-6 2.2 2.2-8.2 8.2z")];
const GHOST = [solid("red", "M3 14V7a5 5 0 0 1 10 0v7l-2.5-2L8 14l-2.5-2z")];
const VASE = solid(
  "orange",
  "M5.5 1.5h5c-2 3 3 4.5 2.5 8.5-.2 2-1.5 3.5-2.5 4.5h-5C4.5 13.5 3.2 12 3 10c-.5-4 4.5-5.5 2.5-8.5z",
);
const door = (x: number) => `M${x} 14V6a3 3 0 0 1 6 0v8z`;
const tiger = (x: number) => [
  solid("orange", disc(x - 3, 4.5, 1.6) + disc(x + 3, 4.5, 1.6)),
  solid("orange", disc(x, 8.5, 4.3)),
  solid("ink", disc(x - 1.6, 8, 0.7) + disc(x + 1.6, 8, 0.7) + disc(x, 10.3, 0.7)),
];
const station = (fill: Shape["fill"]) => [line("M1.5 8h13M1.5 5v6M14.5 5v6"), solid(fill, disc(8, 8, 4))];
const DOCK = [line("M3 3v5a5 5 0 0 0 10 0V3"), solid("ink", "M8 3l2.5 7h-5z")];
const damage = (level: number) => [
  line("M1.5 14.5h13"),
  ...[0, 1, 2].map((bar) => ({
    path: `M${2.5 + 4 * bar} 13V${9 - 3.5 * bar}h3V13z`,
    ...(bar < level ? { fill: "orange" as const } : { faint: true }),
  })),
];
const cue = (arrow: string) => [solid("gold", "M1 3h14v10H1z"), solid("blue", arrow)];

const COMPASS = { "go north": UP, "go south": DOWN, "go east": RIGHT, "go west": LEFT };
const STEERING = { "go forward": UP, "turn left": TURN_LEFT, "turn right": TURN_RIGHT };

/** By phrase. A phrase that is made of parts, with "and" between them, has the icons of its parts. */
const WORLDS: Record<string, Record<string, Glyph | Glyph[]>> = {
  "float-reset": {
    float: [
      solid("gold", "M1.5 7c2 1.5 4 1.5 6.3 1a3 3 0 1 1 4 0c1.5 2.5 0 5-2.3 5h-4C2.5 13 1 10 1.5 7z"),
      solid("orange", "M12.6 4.5l2.9 1.2-2.9 1.2z"),
    ],
    reset: [line("M2.5 3v10M14 8H5.5M8.5 5l-3 3 3 3")],
    "see nothing": NOTHING,
    "see that it was home": [line("M8 10v5M2 5.5h0M14 5.5h0M3.5 1.5h0M12.5 1.5h0"), solid("gold", disc(8, 6, 3.8))],
  },
  tiger: {
    listen: EAR,
    "open the left door": [solid("gold", door(1)), line(door(9))],
    "open the right door": [line(door(1)), solid("gold", door(9))],
    "hear it on the left": [[line("M11 4L7 8l4 4")], tiger(8)],
    "hear it on the right": [tiger(8), [line("M5 4l4 4-4 4")]],
  },
  paint: {
    paint: SPRAY,
    inspect: LENS,
    ship: [solid("green", "M1 3.5h9v8H1z"), line(`M10 6h3l2 3v2.5h-5${disc(4.5, 12.5, 1.3)}${disc(12, 12.5, 1.3)}`)],
    reject: [solid("red", "M3.5 4.5h9l-1 10h-7z"), line("M2 4.5h12M6.5 2.5h3")],
    "see no blemish": [VASE],
    "see a blemish": [VASE, line("M9 5L7 8l2.5 2L7.5 13")],
  },
  shuttle: {
    "turn round": TURN_ROUND,
    "go forward": UP,
    "back up": DOWN,
    "see nothing": NOTHING,
    "see the far station": [station("orange"), "far"],
    "see the near station": [station("blue"), "near"],
    "be docked at the far station": [DOCK, "far"],
    "be docked at the near station": [DOCK, "near"],
  },
  "maze-4x3": {
    ...COMPASS,
    "feel a wall to the west": walls("0001"),
    "feel a wall to the east": walls("0100"),
    "feel no wall": walls("0000"),
    "feel both walls": walls("0101"),
    "reach the good exit": TICK,
    "reach the bad exit": CROSS,
  },
  cheese: {
    ...COMPASS,
    "see the west corner": walls("1001"),
    "see a hallway": walls("1010"),
    "see the junction": walls("1000"),
    "see the east corner": walls("1100"),
    "see a corridor": walls("0101"),
    "see a dead end": walls("0111"),
    "find the cheese": [
      solid("gold", "M1 7.5L11 2.5q3.5 1.5 4 5v6H1z"),
      solid("orange", disc(5, 10.5, 1.1) + disc(11, 9.5, 1.3)),
    ],
  },
  bridge: {
    "leave it": STAY,
    paint: SPRAY,
    strengthen: [line("M2 3h12v10H2zM2 3l12 10M14 3L2 13")],
    rebuild: [line("M1 6h14M2 13V6M14 13V6M2 13a6 5 0 0 1 12 0")],
    look: [line(`M1 8q7-8 14 0q-7 8-14 0${disc(8, 8, 1.5)}`)],
    scan: LENS,
    "find no damage": damage(0),
    "find light damage": damage(1),
    "find moderate damage": damage(2),
    "find heavy damage": damage(3),
    "find it failed": CROSS,
  },
  network: {
    unrestrict: [line("M3 4l4 4-4 4M9 4l4 4-4 4")],
    "hold steady": [line("M3 6h10M3 10h10")],
    restrict: [line("M13 4L9 8l4 4M7 4L3 8l4 4")],
    reboot: [line("M8 2v6M5 4a5 5 0 1 0 6 0")],
    "see it up": [solid("green", "M8 2.5l6 10H2z")],
    "see it down": [solid("red", "M8 13.5l6-10H2z")],
  },
  hallway2: {
    ...STEERING,
    stay: STAY,
    "turn around": TURN_ROUND,
    "sense no wall": walls("0000"),
    "reach the goal": STAR,
  },
  pocman: {
    ...COMPASS,
    die: CROSS,
    "smell food": [solid("gold", disc(3, 8, 1.8) + disc(8, 8, 1.8) + disc(13, 8, 1.8))],
    "hear a ghost": EAR,
  },
  "t-maze": {
    ...STEERING,
    "see the cue for left": cue("M3 8l4.5-3.5v2.3H13v2.4H7.5v2.3z"),
    "see the cue for right": cue("M13 8L8.5 4.5v2.3H3v2.4h5.5v2.3z"),
    "see the corridor": walls("0101"),
    "see the junction": walls("1000"),
    "leave the maze": [line("M8 2H3v12h5M7 8h7.5M12 5.5L14.5 8 12 10.5")],
  },
};

const isSeveral = (icons: Glyph | Glyph[]): icons is Glyph[] =>
  Array.isArray(icons) && icons.some((part) => Array.isArray(part));

/** The observations that are put together from sensors, and a reward that is observed. */
function composed(phrase: string): Glyph[] | undefined {
  const [, start, rest = ""] = phrase.match(/^(sense a wall|see ways|see a ghost|get) (.+)$/) ?? [];
  if (start === "sense a wall")
    return [wallsWhere(["ahead", "right", "behind", "left"], (side) => rest.includes(side))];
  if (start === "see ways") return [wallsWhere([..."NESW"], (way) => !rest.includes(way))];
  if (start === "see a ghost") return [GHOST, rest];
  return start === "get" ? [rest.startsWith("-") ? `−${rest.slice(1)}` : `+${rest}`] : undefined;
}

/** The icons of an action or an observation, by its phrase, if its world has any. */
export function glyphsOf(domain: string | undefined, phrase: string): Glyph[] | undefined {
  const world = domain && Object.hasOwn(WORLDS, domain) ? WORLDS[domain] : undefined;
  if (!world) return undefined;
  // The sides of one sensed wall stay together.
  const parts = phrase.split(/ and (?!ahead|right|behind|left)/).map((part) => {
    const icons = world[part];
    return icons ? (isSeveral(icons) ? icons : [icons]) : composed(part);
  });
  return parts.every((part) => part !== undefined) ? parts.flat() : undefined;
}
