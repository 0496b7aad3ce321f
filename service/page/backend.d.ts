// What the page knows of its back end. `http.js` is one, and `replays/session/` gives the data.

interface Backend {
  words(onwait?: () => void): Promise<Words>;
  rulesets(): Promise<Ruleset[]>;
  /** Each report's title, by its name. */
  reports(): Promise<Record<string, string>>;
  kit(ruleset: string): Promise<Kit>;
  ask(ruleset: string, question: string): Promise<Reply>;
  position(script: string, edit?: Edit): Promise<Position | Reply>;
  inquire(script: string, inquiry: Inquiry): Promise<Reply>;
  workshop(ruleset: string, token: string | null): Workshop;
  library(token: string): Library;
  game(id: string, token: string): GameBackend;
}

/** The games that an operator's token opens. */
interface Library {
  /** Nothing, if the token is not the operator's. */
  list(offset: number, limit: number): Promise<Listing | null>;
  /** With the quests and readings of the group's box, which the app must start its engine for. */
  rulesets(): Promise<Ruleset[]>;
  create(order: object): Promise<Seating>;
  upload(log: Blob): Promise<Seating>;
  startCampaign(order: object): Promise<Campaign | Reply>;
  uploadCampaign(log: Blob): Promise<Campaign | Reply>;
  campaign(id: string): CampaignBackend;
}

/** Each change names the `expect`ed step, so one that is sent twice is made once. */
interface CampaignBackend {
  read(): Promise<Campaign>;
  begin(order: object): Promise<Seating | Reply>;
  take(order: object): Promise<Campaign | Reply>;
  correct(order: object): Promise<Campaign | Reply>;
  label(label: Label): Promise<unknown>;
  log(): Promise<Blob>;
}

interface Label {
  title: string;
  put_away: boolean;
}

interface Campaign {
  id: string;
  label: Label;
  shown: {
    step: number;
    ruleset: string;
    title: string;
    games: Played[];
    under_way: Played | null;
    endings: Played[];
    sheets: CampaignSheet[];
    entries: { key: string; name: string; choices: Record<string, string> }[];
    notes: string[];
    corrections: string[];
    next: string[];
    scenarios: Record<string, string>;
    party: string[];
    seats: Record<string, string>;
    result: string;
  };
}

interface Played {
  game: string;
  scenario: string;
  state: string;
}

interface CampaignSheet {
  id: string;
  name: string;
  player: string;
  told: string;
  values: Record<string, boolean | number | string | string[]>;
  names: Record<string, string>;
}

interface ListedCampaign extends Label {
  id: string;
  ruleset: string;
  players: string[];
  games: string[];
  state: string;
  played_at: string;
}

/** What a replay needs. An exported file has no more. */
interface Source {
  frame(step: number, event: number | null): Promise<Frame>;
  inquire(step: number, inquiry: Inquiry): Promise<Reply>;
}

/** Adds a step once, however often it is sent, and answers once it is stored. */
type Write<T = unknown> = (order: object, onwait: () => void) => Promise<T>;

/** One game, in one role. */
interface GameBackend extends Source {
  /** With `onwait`, it never gives up. */
  open(onwait?: () => void): Promise<{ summary: Summary; opened: Opened; operator: boolean }>;
  question(step: number): Promise<Play>;
  move: Write<Reply>;
  undo: Write;
  amend: Write<Amending>;
  previewAmendment(order: object): Promise<Reply & { asks?: boolean }>;
  /** Decline or withdraw the request to undo or amend. */
  dropRequest(): Promise<unknown>;
  catchUpQuestions(): Promise<{ key: string; prompt: string; present: string }[]>;
  catchUp: Write;
  abandon: Write;
  label(label: Label): Promise<unknown>;
  /** Whether a link that was issued still opens the game. */
  opens(link: string): Promise<boolean>;
  code(link: string): Promise<Code>;
  mark: Write;
  correct: Write;
  takeSeat(word: string): Promise<unknown>;
  newLink(role: string): Promise<Seating>;
  branch(order: object): Promise<Seating>;
  tree(): Promise<Relative[]>;
  compare(order: object): Promise<Compared | Reply>;
  /** Checks the log, and that it has the `receipt`, if one is given. */
  verify(receipt: string): Promise<Reply>;
  report(name: string): Promise<ShownReport | Reply>;
  /** One more slice of work, after the `evidence` of the last. */
  review(order: {
    at: string;
    side: string;
    evidence: string;
    width: number;
  }): Promise<Reviewed | Reply>;
  log(): Promise<Blob>;
  watch(watcher: Watcher): Promise<never>;
}

interface Amending {
  done: { chores: string[] } | null;
}

interface Code {
  size: number;
  path: string;
}

interface Watcher {
  after(): number;
  onchange(summary: Summary): unknown;
  onconnection(live: boolean): void;
}

interface Words {
  language: string;
  languages: Record<string, string>;
  messages: Record<string, string>;
  quoted: Record<string, string>;
  names: Record<string, string>;
}

interface Ruleset {
  id: string;
  title: string;
  seats: Record<string, string>;
  scenarios: { id: string; title: string; needs_layout: boolean; party: string[] }[];
  campaigns: { id: string; title: string; scenarios: string[] }[];
  options: { name: string; question: string; readings: Record<string, string>; default: string }[];
}

interface Summary {
  id: string;
  name: string;
  label: string;
  ruleset: string;
  scenario: string;
  seats: Record<string, string[]>;
  step: number;
  round: number;
  receipt: string;
  outcome: { result: string } | null;
  question: { seat: string | null } | null;
  awaited: string[];
  undo: {
    to: number;
    reason: string;
    agreed: string[];
    awaited: string[];
    amend: { at: string; skip: boolean; moves: string[]; answers: string[]; redo: boolean } | null;
  } | null;
  role: string;
  sees_all: boolean;
  dice: string;
  title: string;
  put_away: boolean;
  played_at: string;
  campaign: string;
  parent: string;
  warnings: string[];
}

interface Listing {
  total: number;
  games: Summary[];
  campaigns: ListedCampaign[];
  unreadable: { id: string; name: string; problem: string }[];
}

interface Seating {
  id: string;
  links: Record<string, string>;
  tokens: Record<string, string>;
}

interface Relative {
  id: string;
  name: string;
  label: string;
  parent: string;
  fork: number | null;
  step: number;
  outcome: { result: string } | null;
}

/** How each of some lines is typed, and what it means. */
type Forms = [form: string, meaning: string][];

interface Opened {
  reel: Reel;
  play: Play | null;
  facts: Forms;
  names: Record<string, string>;
  holdings: Holdings;
  movables: Movable[];
  spares: Movable[];
  own: string[];
  seats: string[];
}

interface Movable {
  id: string;
  name: string;
  relocations: string[][];
  removals: string[][];
  area: string;
  x: number;
  y: number;
  is_token: boolean;
}

type Holdings = Record<string, [name: string, meaning: string][]>;

interface Offer {
  move: string;
  text: string;
  verb: string;
  actor: string;
  said: string;
}

interface Play {
  step: number;
  seat: string | null;
  kind: string;
  heading: string;
  offers: Offer[];
  anytime: Offer[];
  spots: Offer[];
  forms: string[];
  pad: Pad | null;
  effects: Offer[];
  undo: "" | "plain" | "override";
  skips: Offer[];
  about: string[];
  takes_new: boolean;
  new_values: string;
  unasked: Offer[];
  skips_zones: boolean;
  redo: Pad | null;
  returns: Offer[];
  to_do: { checklist: Chore[]; reminders: Chore[] };
}

interface Chore {
  step: number;
  text: string;
}

interface Pad {
  count: number;
  faces: [face: string, name: string][];
  hits: number[];
}

interface Reel {
  title: string;
  round: string;
  entries: Entry[];
  landmarks: { step: number; kind: string; name: string; title: string }[];
}

interface Entry {
  said: string;
  rounds: string[];
  live: boolean;
  sentences: Sentence[];
  stops: number[];
}

interface Sentence {
  index: number;
  text: string;
  rule: string;
  weight: number;
  dice?: Die[];
}

interface Die {
  die: string;
  face: string | number;
  name: string;
  hit: boolean | null;
}

type Drawing = [tag: string, attributes: Record<string, string>, children: (Drawing | string)[]];
type SheetRow = [label: string, value: string, before: string | null];
type Sheet = [title: string, rows: SheetRow[], down?: boolean];

interface Picture {
  box: number[];
  per_unit: number;
  unit?: string;
  layers: Drawing[];
  key: [name: string, art: Drawing][];
}

interface Frame {
  status: string[];
  picture: Picture;
  sheets: Sheet[];
}

interface Compared {
  swapped: boolean;
  steps: number[];
  frames: Frame[];
  differences: string[];
}

interface Inquiry {
  kind: "why" | "judge" | "odds" | "figure" | "audit";
  text?: string;
  area?: string;
  given?: Record<string, string[]>;
}

interface Line {
  text: string;
  depth: number;
  style: string;
  rules: string[];
}

interface Pointed {
  name: string;
  areas: string[];
  blocked: boolean;
}

interface Reply {
  lines: Line[];
  /** Of the rules that the lines cite or name, by their ids. */
  titles?: Record<string, string>;
  pointed?: Pointed[];
  ok?: boolean;
  /** Whether what it refuses was sent more than once, and so may have been done already. */
  resent?: boolean;
  script?: string;
  brief?: number;
  pad?: Pad | null;
  choices?: [answer: string, text: string][];
  /** With `script`, for a question in plain words: what shows its answer there. */
  move?: string;
  rolls?: string;
}

interface ReportTable {
  title: string;
  headings: string[];
  rows: string[][];
  numeric: number[];
  notes: string[];
  charts: [title: string, address: string][];
}

interface ReviewItem {
  mark: string;
  step: number;
  heading: string;
  lines: string[];
  at: number;
  better: string;
}

interface ReviewPart {
  title: string;
  rows: string[][];
  items: ReviewItem[];
  notes: string[];
}

interface Reviewed {
  finding: string;
  warnings: string[];
  curve: [string, string];
  parts: ReviewPart[];
  side: string;
  sides: [string, string][];
  rollouts: number;
  html: string;
  evidence: string;
  is_done: boolean;
}

interface ShownReport {
  finding: string;
  tables: ReportTable[];
  warnings: string[];
  html: string;
}
