import type { Figure } from "../../../engine/generated/types";

export type FigureOf<Kind extends Figure["kind"]> = Omit<Extract<Figure, { kind: Kind }>, "kind">;
