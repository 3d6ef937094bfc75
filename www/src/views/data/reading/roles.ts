// What a click on a column changes in a reading.
import type { PreviewColumn, Reading, Role } from "../../../engine/generated/types";

/** The roles that a reading gives as lists of columns. */
export const LISTED_ROLES = [
  "observation",
  "action",
  "episode",
  "time",
  "reward",
  "done",
  "next_observation",
  "restart",
] as const;
export type ListedRole = (typeof LISTED_ROLES)[number];

export const ROLE_TITLES: Record<Role, string> = {
  observation: "Observation",
  action: "Action",
  episode: "Episode",
  time: "Time",
  reward: "Reward",
  done: "End flag",
  next_observation: "Next observation",
  restart: "Counter",
  columns: "Step",
  where: "Rows to keep",
};

const ROLE_HELP: Record<ListedRole, string> = {
  observation: "What was seen. A model predicts it.",
  action: "What was done.",
  episode: "The subject, session or run of a row.",
  time: "Puts the rows of each episode in order.",
  reward: "A number that came with the step.",
  done: "True on the last row of each episode.",
  next_observation: "What was seen after the action, if Observation is from before it.",
  restart: "A number that starts again with each episode.",
};

const TAKES_ONE_COLUMN: ListedRole[] = ["reward", "done", "restart"];

const namesIn = (columns: PreviewColumn[], role: Role) =>
  columns.filter(({ roles }) => roles.includes(role)).map(({ name }) => name);

/** What a role means, and what giving it to this column does to the other columns that have it. */
export function roleHelp(columns: PreviewColumn[], column: PreviewColumn, role: ListedRole): string {
  const others = namesIn(columns, role).filter((name) => name !== column.name);
  if (others.length === 0) return ROLE_HELP[role];
  const verb = column.roles.includes(role) ? "is" : "would be";
  const effect = `This column ${verb} used ${TAKES_ONE_COLUMN.includes(role) ? "in place of" : "together with"}`;
  return `${ROLE_HELP[role]} ${effect} ${others.map((name) => `“${name}”`).join(", ")}.`;
}

/** The columns with the roles that the user has chosen since they were read. */
export function withChosenRoles(columns: PreviewColumn[], reading: Reading): PreviewColumn[] {
  const chosen: Role[] = LISTED_ROLES.filter((role) => typeof reading[role] === "string");
  return columns.map(({ name, roles }) => ({
    name,
    roles: [
      ...LISTED_ROLES.filter((role) => chosen.includes(role) && `,${reading[role]},`.includes(`,${name},`)),
      ...roles.filter((role) => !chosen.includes(role)),
    ],
  }));
}

/** Gives a column one role, or none. It joins any other columns of that role. */
export function assignRole(columns: PreviewColumn[], column: PreviewColumn, wanted?: ListedRole): Reading {
  const changes: Reading = {};
  for (const role of LISTED_ROLES.filter((role) => (role === wanted) !== column.roles.includes(role))) {
    const stays = (other: PreviewColumn) => other.roles.includes(role) && !TAKES_ONE_COLUMN.includes(role);
    const members = columns.filter((other) => (other === column ? role === wanted : stays(other)));
    changes[role] = members.map(({ name }) => name).join(",");
    // Bins were chosen for the columns that the role had.
    if (role === "observation") changes.bins = null;
    if (role === "action") changes.action_bins = null;
  }
  const leavesWide = wanted && wanted !== "episode" && namesIn(columns, "columns").length > 0;
  return leavesWide ? { ...changes, layout: "long", columns: null } : changes;
}

/** Makes a column the first or the last step of a wide table. The other end stays, unless it is on the wrong side. */
export function assignEnd(columns: PreviewColumn[], column: PreviewColumn, end: "first" | "last"): Reading {
  const place = columns.indexOf(column);
  const first = end === "first" ? column.name : namesIn(columns.slice(0, place + 1), "columns")[0];
  const last = end === "last" ? column : columns.slice(place).findLast(({ roles }) => roles.includes("columns"));
  // A preview may lack the table's last columns.
  const isOpen = !last || (end === "first" && last === columns.at(-1));
  return { layout: "wide", columns: `${first ?? ""}:${isOpen ? "" : last.name}`, split: null };
}
