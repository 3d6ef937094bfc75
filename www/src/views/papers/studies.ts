import type { FunctionComponent } from "preact";
import { catalogue } from "../../engine/facts";
import { type Changes, changeLink } from "../../engine/links";
import type { Run } from "../../state/runs/Run";
import { Figure2005, Figure2016 } from "./Figures";
import { Leaderboard } from "./Leaderboard";
import { DOMAINS_2005, Table2005 } from "./Table2005";

export type Size = "quick" | "full";

/** A table or figure that can be rerun. */
export interface Study {
  /** The value of `study` in a link. */
  name: string;
  tab: string;
  title: string;
  about: string;
  sizes: Record<Size, string>;
  /** Run one after another. */
  links: (size: Size) => string[];
  Results: FunctionComponent<{ runs: Run[] }>;
}

const link = (settings: Changes) => changeLink("#", settings);
const SOURCE_2005 =
  "McCracken and Bowling, “Online Discovery and Learning of Predictive State Representations” (2005).";
const SET_UP_2005 = { domain: DOMAINS_2005.join(","), learner: "cg,suffix-history" };

const table2005: Study = {
  name: "table-2005",
  tab: "2005 · Table 1",
  title: "Which core tests are found, and how soon?",
  about: `${SOURCE_2005} The published figures stand beside those that your device is computing now.`,
  sizes: { quick: "10,000 steps, 20 trials", full: "1,000,000 steps, 10 trials" },
  links: (size) => [
    link({
      ...SET_UP_2005,
      checkpoints: "last",
      ...(size === "quick" ? { steps: 10_000, trials: 20 } : { steps: 1_000_000, trials: 10 }),
    }),
  ],
  Results: Table2005,
};

const figure2005: Study = {
  name: "figure-2005",
  tab: "2005 · Figure 1",
  title: "How does the error fall as the data grow?",
  about: `${SOURCE_2005} The paper finds online and offline error alike, with plateaus on the 4x3 maze, Bridge and Network. Its suffix-history curves were quoted from earlier work; here both learners get the same data.`,
  sizes: { quick: "100,000 steps, 3 trials", full: "1,000,000 steps, 10 trials" },
  links: (size) => [
    link({ ...SET_UP_2005, ...(size === "quick" ? { steps: 100_000, trials: 3 } : { steps: 1_000_000, trials: 10 }) }),
  ],
  Results: Figure2005,
};

/** Section 4.1 of the paper: the steps, the legal tests at a node and the longest test. */
const SET_UP_2016 = [
  { domain: "cheese", steps: 20_000, legal: 10, length: 2, quick: "3,5,7,9,11", full: "3,4,5,6,7,8,9,10,11" },
  { domain: "hallway2", steps: 20_000, legal: 20, length: 1, quick: "10,20,30", full: "10,20,30,40,50,70,92" },
  { domain: "pocman", steps: 200_000, legal: 20, length: 1, quick: "10,25,50", full: "50,100,150,200,250,300" },
];

const figure2016: Study = {
  name: "figure-2016",
  tab: "2016 · Figure 1",
  title: "Does tree search find a better state of the same size?",
  about:
    "Liu, Zhu, Zeng and Dai, “Learning Predictive State Representations via Monte-Carlo Tree Search” (2016). The paper finds its search ahead in almost all cases, and EM the poorest. The search here has the set-up of its section 4.1, and EM stops after 10 iterations as it does there. The paper's TPSR is the textbook one; the other is our improved TPSR.",
  sizes: { quick: "2 trials, small PocMan", full: "10 trials, the paper's data (slow)" },
  links: (size) =>
    SET_UP_2016.map((setUp) =>
      link({
        domain: setUp.domain,
        learner: "mcts,mcts-plus,em,tpsr~textbook,tpsr,cpsr",
        steps: size === "quick" ? 20_000 : setUp.steps,
        trials: size === "quick" ? 2 : 10,
        checkpoints: "last",
        sweep: `mcts.tests,mcts-plus.tests,em.states,tpsr~textbook.rank,tpsr.rank,cpsr.rank:${setUp[size]}`,
        "mcts.evaluation": 5000,
        "mcts.legal": setUp.legal,
        "mcts.length": setUp.length,
        "em.iterations": 10,
        "tpsr~textbook.textbook": 1,
        measure: "abs_1",
      }),
    ),
  Results: Figure2016,
};

/** These keep a column or a count for every extension of a test, which the larger worlds make too many. */
const SMALL_WORLDS_ONLY = ["cg", "cg-plus", "myopic"];
/** EM's default is the 2016 paper's 10 iterations, after which it has hardly begun to learn. */
const EM_ITERATIONS = { quick: 100, full: 500 };

const leaderboard: Study = {
  name: "leaderboard",
  tab: "Leaderboard",
  title: "Every learner on the same data",
  about:
    "Nothing here is stored: the ranking is computed on your device, now. Learners have their default settings, but EM gets more iterations. Each small world has 3 trials of 20,000 steps. The larger ones have 2 trials, of 20,000 steps on Hallway2 and 200,000 on PocMan.",
  sizes: { quick: "Eight small worlds", full: "With Hallway2 and PocMan (slow)" },
  links(size) {
    const names = catalogue.value.learners.map(({ name }) => name);
    const everywhere = { checkpoints: "last", "em.iterations": EM_ITERATIONS[size] };
    const learner = names.filter((name) => !SMALL_WORLDS_ONLY.includes(name)).join(",");
    const large = { learner, trials: 2, ...everywhere };
    return [
      link({ domain: DOMAINS_2005.join(","), learner: names.join(","), steps: 20_000, trials: 3, ...everywhere }),
      ...(size === "full" ? SET_UP_2016.slice(1).map(({ domain, steps }) => link({ domain, steps, ...large })) : []),
    ];
  },
  Results: Leaderboard,
};

export const STUDIES: [Study, ...Study[]] = [table2005, figure2005, figure2016, leaderboard];
