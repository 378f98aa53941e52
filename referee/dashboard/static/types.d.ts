// What the referee sends. A test holds each interface's fields to the schema of the same name.

export type Emblem = "sun" | "fish" | "crown" | "leaf" | "flower" | "boat" | "bolt" | "apple" | "moon" | "cat";
export type Side = "left" | "far" | "right" | "near";
export type GameKind = "pelmanism" | "old-maid";
export type Teaching = "deck" | "pictures" | "partners" | "printed";
export type Role = "camera" | "viewer" | "player" | "host";
export type Rule = "rank" | "colour" | "opposite-colour" | "identical";

export interface Variant {
  game: GameKind;
  players: string[];
  match: Rule | "partners";
  rounds: number;
  pack: "standard" | "pictures";
  saved_pack: string | null;
  ranks: string;
  suits: string;
  decks: number;
  jokers: number | null;
  pairs: number | null;
  remove: string[];
  remove_unseen: number;
  passing: boolean;
  one_flip: boolean;
  head_start: Record<string, number>;
  play_off: boolean;
  gentle: boolean;
  seats: Side[];
  pictures: string[];
  names: Record<string, string>;
  teams: Record<string, string[]>;
  turn_limit: number | null;
}

export interface CallView {
  id: number;
  round: number;
  time: number;
  player: string | null;
  cards: (string | null)[];
  names: (string | null)[];
  hidden: boolean;
  match: boolean;
  foul: string | null;
  sure: boolean;
  doubts: string[];
  confidence: number;
  headline: string;
  reason: string;
  returned: boolean;
  struck: boolean;
  by_hand: boolean;
  first_call: string | null;
  spoiled: boolean;
}

export interface PlayerView {
  name: string;
  total: number;
  pairs: number[];
  playing: boolean;
  out: boolean;
  cards: number | null;
  seat: Side | null;
}

export interface QuestionView {
  call: number;
  topic: string;
  words: string;
}

export interface LosersWanted {
  round: number;
  players: string[];
  most: number;
}

export interface UndoView {
  target: number;
  words: string;
}

export interface Award {
  kind: "run" | "memory" | "luck" | "laid";
  players: string[];
  pairs: number;
  chances: number | null;
}

export interface GameView {
  id: string;
  variant: Variant;
  entries: number;
  round: number;
  players: PlayerView[];
  next_players: string[];
  up_next: string | null;
  up_member: string | null;
  turns_left: number | null;
  next_step: string | null;
  pairs_made: number;
  pairs_left: [number, number] | null;
  calls: CallView[];
  calls_left_out: number;
  questions: QuestionView[];
  unclaimed_pairs: number;
  guidance: string[];
  notes: string[];
  round_over: boolean;
  losers: string[] | null;
  losers_wanted: LosersWanted | null;
  old_maids: string[];
  finished: boolean;
  tied: boolean;
  is_play_off: boolean;
  sure: boolean;
  winners: string[];
  result: string | null;
  awards: Award[];
  undo: UndoView | null;
  redo: UndoView | null;
}

export interface DealView {
  counted: number;
  expected: number | null;
}

export interface TableView {
  status: string;
  camera: string | null;
  has_picture: boolean;
  advice: string | null;
  deal: DealView | null;
  is_demo: boolean;
  emblems: Record<string, Emblem>;
  warnings: string[];
  paused: boolean;
  may_answer: boolean;
  may_rule: boolean;
  may_manage: boolean;
  may_send_film: boolean;
  film: FilmView | null;
  game: GameView | null;
}

/** The table while a game is on. */
export type Playing = TableView & { game: GameView };

export interface Preferences {
  area: number[];
  keep_evidence: boolean;
  evidence_megabytes: number;
  phones_may_rule: boolean;
  phones_may_send_films: boolean;
}

export interface PackListing {
  name: string;
  kind: Teaching;
  cards: number;
  size: Record<string, string | number>;
  pairs: [string, string[]][];
}

export interface Summary {
  game: GameKind;
  totals: Record<string, number>;
  winners: string[];
  finished: boolean;
  turns: number;
}

export interface StoredGame {
  id: string;
  started: string;
  summary: Summary;
}

export interface Listing {
  id: string;
  started: string;
  summary: Summary;
  has_film: boolean;
}

export interface FilmView {
  name: string;
  stage: "receiving" | "ready" | "refereeing" | "done" | "failed" | "cancelled";
  duration: number | null;
  progress: number;
  seconds_left: number | null;
  calls: number;
  game: string | null;
  trouble: string | null;
}

export interface Proposal {
  cards: number | null;
  players: number | null;
}

export interface Spot {
  corners: number[][];
  since: number;
}

export interface TurnReview {
  call: number;
  player: string | null;
  cards: (string | null)[];
  spots: (number | null)[];
  taken: boolean;
  headline: string;
  mark: "remembered" | "lucky" | "exploring" | "forgotten" | null;
  pairs: Record<string, number>;
}

export interface RoundReview {
  number: number;
  players: string[];
  spots: Spot[];
  turns: TurnReview[];
  memory: Record<string, [number, number]>;
  is_whole: boolean;
}

export interface ReportContents {
  called: string;
  ruled: string | null;
  versions: Record<string, string>;
  files: Record<string, number>;
}

export interface Setup {
  variant: Variant | null;
  preferences: Preferences;
  revision: string;
  cameras: string[];
  packs: PackListing[];
  unfinished: StoredGame | null;
  groups: Record<string, string[]>;
  emblems: Record<string, Emblem>;
}

export interface PictureAdvice {
  problems: string[];
  most_cards: number;
}

export interface PlayerRecord {
  name: string;
  wins: number;
  losses: number;
  streak: number;
  best_streak: number;
  recall: [string, number, number][];
}

export interface DraftCardView {
  id: number;
  label: string;
  name: string;
  sure: boolean;
}

export interface DraftView {
  kind: Teaching;
  cards: DraftCardView[];
  audit: string[];
  ranks: string;
  found: number | null;
  opened: string | null;
}

export interface ListPreview {
  pairs: [string, string][];
  notes: string[];
}

export interface PairRecord {
  name: string;
  faces: string[];
  tried: number;
  missed: number;
}

export interface PlayerProgress {
  name: string;
  games: [string, number, number][];
  pairs: PairRecord[];
}

export interface Progress {
  players: PlayerProgress[];
  pairs: PairRecord[];
}

export interface Opinion {
  match: boolean | null;
  words: string;
  cards: (string | null)[];
  other_rules: string[];
}

export interface Refusal {
  may_insist: boolean;
  stale: boolean;
}
