// What a back end gives for the positions and boards that are made by tapping.

interface Start {
  id: string;
  name: string;
  script: string;
  spellings: string[];
}

interface Piece {
  id: string;
  name: string;
  group: string;
  spans: boolean;
}

interface Kit {
  ruleset: string;
  start: string;
  boards: Start[];
  maps: Start[];
  pieces: Piece[];
  tiles: string[];
  placements: Forms;
  facts: Forms;
}

interface Edit {
  kind: "put" | "take" | "add" | "board" | "tiles";
  name: string;
  area?: string;
  x?: number;
  y?: number;
  start?: string;
}

/** A line to add to a position. It takes away what is `held`. */
interface Detail {
  group: string;
  name: string;
  line: string;
  held: boolean;
}

interface Standing {
  id: string;
  name: string;
  area: string;
  count: number;
  word: string;
  details: Detail[];
  aims: { name: string; line: string }[];
}

interface Border {
  zones: string[];
  ends: number[];
  kinds: [line: string, text: string][];
}

interface Position {
  ruleset: string;
  script: string;
  frame: Frame;
  offers: Offer[];
  problem: string;
  standing: Standing[];
  details: Detail[];
  rolled: string[];
  holdings: Holdings;
  borders: Border[];
  tiles: string[][];
}

/** Making a ruleset's boards and tile faces. Only the operator's token changes the box. */
interface Workshop {
  subjects(): Promise<Subject[] | Reply>;
  draw(order: object): Promise<Drawn | Reply>;
  pack(order: object): Promise<{ pack: string } | Reply>;
  keep(order: object): Promise<{ name: string } | Reply>;
  forget(order: object): Promise<{ name: string } | Reply>;
}

interface Subject {
  plan: string;
  name: string;
  title: string;
  is_face: boolean;
  state: "new" | "lacking" | "kept" | "shipped";
}

interface Tool {
  id: string;
  name: string;
  group: string;
  hint: string;
  on: boolean | null;
}

interface Drawn {
  subject: Subject;
  base: string;
  frame: Frame;
  unit: number;
  tools: Tool[];
  lacks: string[];
  notes: string[];
  faces: Subject[];
  refused: string;
}
