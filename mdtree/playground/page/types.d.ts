// The shapes of the JSON that the page and Python exchange. Only the type checker reads this file.

type Cell = number | string | null;
type Point = number[];
/** A row keeps its `id` while other rows come and go. Links do not hold it. */
type Row = { id: number; cells: Cell[]; label: number; held: boolean };
type TypedCell = { id: number; column: number; text: string; isInTurn?: boolean };
type Unit = "date" | "duration";
type Column = { name: string; numeric: boolean; order: string[]; unit?: Unit; levels?: string[] };
type Table = {
  name: string;
  columns: Column[];
  target: string;
  classes: string[];
  rows: Row[];
  plane?: string[];
  styles: number[];
  isExample?: boolean;
};

/** What a link holds besides the table. `box` is null if the table has no plane to plot. */
type Settings = {
  algorithm: string;
  second: string;
  options: Record<string, string | number>;
  ensemble: string;
  trees: number;
  x: string;
  y: string;
  box: number[] | null;
  planeOnly: boolean;
  mode: string;
  step: number;
};
/** The learner's own test. The `values` are a threshold, or the x and y of each handle. */
type Trial = { kind: string; names: string[]; values: number[]; subset?: string[] };
type Lesson = { trial?: Trial; revealed?: boolean; at?: number; move?: string };
type Question = { table: Table; settings: Settings; lesson: Lesson };

type Start = {
  algorithms: {
    name: string;
    title: string;
    about: string;
    file: string;
    options: Settings["options"];
  }[];
  algorithm: string;
  shapes: string[];
  tables: string[];
  criteria: string[];
  pruners: string[];
  table: Table;
  ensembles: Record<string, Settings["options"]>;
  limits: { rows: number; classes: number };
  libraries: { pyodide: string; viz: string } | null;
};

type Style = { colour: string; tint: string; marker: string };
type TreeNode = {
  path: string;
  rows: number[];
  outlines: string[];
  label: number | null;
  number: number | null;
  line?: string;
};
/** In an ensemble, `nodes` are one `member`'s, and `wrong` and `vote` come from its `voters`. */
type Tree = {
  nodes: TreeNode[];
  size: string;
  wrong: number[];
  pruning: number[];
  member?: { index: number; count: number; voters: number };
  vote?: { label: number; outlines: string[] }[];
};
type Diagram = { dot: string; svg?: string; paths: string[] };
type Test = { text: string; x?: number; y?: number; outline?: string };
type Candidate = Test & { score: number; allowed: boolean };
type Card = Candidate & {
  unknown: string;
  branches: { name: string; counts: [number, string][] }[];
};
type Mark = { kind: string; points?: Point[]; outline?: string };
type Step = {
  index: number;
  count: number;
  paths: string[];
  title: string;
  path?: string;
  rows?: number[];
  notes?: string;
  candidates?: Candidate[];
  chosen?: boolean;
  thinned?: boolean;
  chargedFor?: string | null;
  marks?: Mark[];
  mine?: Card;
  theirs?: Card;
  measure?: string;
  kinds?: string[];
  verdict?: string;
  aside?: string;
  weights?: Record<number, number>;
};
type Frame = {
  function: string;
  file: string;
  source: string[];
  first: number;
  line: number;
  equations: string[];
  variables: [string, string][];
};
type Code = {
  at: number;
  frames: Frame[];
  isTooSlow?: boolean;
  rows?: number[];
  marks?: Mark[];
  test?: (Test & Partial<Candidate>) | null;
  best?: Candidate | null;
  count?: number;
  reason?: string | null;
  plane?: string[];
};
type Answer = {
  styles: Style[];
  trees: Tree[];
  remark: string;
  slice?: string;
  step?: Step;
  code?: Code;
};
