// Made by scripts/web_types.py from the server's schemas. Do not edit.

export interface About {
  version: string;
  bots: Array<string>;
  tables: Array<Array<number>>;
  languages: Record<string, string>;
  board: Array<string | null>;
  name_length: number;
  idle_after: number;
  abandoned_after: number;
  has_server: boolean;
}

export interface Address {
  address: string;
  adapter: string;
}

export interface Adopted {
  tokens: Array<string>;
}

export interface Advice {
  moves: Array<AdvisedMove>;
  hand_size: number;
}

export interface AdvisedMove {
  move: string;
  win_chance: number;
  reason: string;
  code: string;
  details: Record<string, string>;
  threats: ThreatsView;
  sketch: SketchView | null;
  also: SecondReasonView | null;
  sequences: Array<FixedFive>;
}

export interface Backups {
  folder: string;
  last_good_at: number | null;
  is_damaged: boolean;
  failure: string | null;
}

export interface CardView {
  card: string;
  kind: "plain" | "wild" | "remove";
  targets: Array<string>;
  dead: boolean;
}

export interface Choice {
  move: string;
  fives: Array<Array<string>>;
}

export interface ClockView {
  seconds_left: number;
  paused: boolean;
}

export interface Company {
  name: string;
  bot: string | null;
  side: number;
}

export interface DeviceView {
  id: string;
  label: string;
  is_recovery: boolean;
  is_this: boolean;
  created_at: number;
  used_at: number;
}

export interface Devices {
  devices: Array<DeviceView>;
}

export interface Discards {
  discards: Array<string>;
}

export interface Draw {
  ply: number;
  seat: number;
  card: string;
  luck: number;
}

export interface DueQuestion {
  code: string;
  game: number;
  missed: boolean;
  question: Question;
}

export interface Error {
  detail: string;
  reason: string;
  details: Record<string, string>;
}

export interface ErrorMessage {
  detail: string;
  reason: string;
  details: Record<string, string>;
  type: "error";
}

export interface Explained {
  reason: Reason;
  fault: Reason | null;
}

export interface FixedFive {
  side: number;
  spaces: Array<string>;
}

export interface HandView {
  legal_moves: Array<string>;
  choices: Record<string, Array<Choice>>;
  open_fours: Array<OpenFour>;
  can_undo: boolean;
  resigning: "ends_game" | "team_plays_on" | "others_play_on" | null;
  seat: number;
  hand: Array<string>;
  cards: Array<CardView>;
}

export interface Health {
  status: "ok";
}

export interface HintView {
  move: string;
  win_chance: number;
  reason: string;
  code: string;
  details: Record<string, string>;
  threats: ThreatsView;
  sketch: SketchView | null;
  also: SecondReasonView | null;
}

export interface Hints {
  moves: Array<HintView>;
}

export interface Invitation {
  url: string;
  qr: string;
  reachable: boolean;
}

export interface Judged {
  reason: Reason;
  fault: Reason | null;
  loss: number;
}

export interface LastGameView {
  game: number;
  ending: "sequences" | "draw" | "resignation" | "time" | "abandoned";
  winner: number | null;
  winning_seats: Array<number>;
}

export interface Lesson {
  id: string;
  figures: Record<string, number>;
  puzzles: Array<Question>;
}

export interface Lessons {
  lessons: Array<ListedLesson>;
}

export interface ListedLesson {
  id: string;
  puzzles: Array<string>;
}

export interface ListedPlayer {
  id: string;
  name: string;
  owner_link_at?: number;
  created_at: number;
  used_at: number;
}

export interface ListedPlayers {
  players: Array<ListedPlayer>;
}

export interface ListedSeat {
  name: string;
  bot: string | null;
  side: number;
  seat: number;
  is_person: boolean;
}

export interface ListedTable {
  code: string;
  phase: "lobby" | "playing" | "over";
  changed_at: number;
  seats: Array<ListedSeat>;
}

export interface ListedTables {
  tables: Array<ListedTable>;
}

export interface Mistake {
  ply: number;
  seat: number;
  side: number;
  move: string;
  loss: number;
  reason: Reason;
  better: string;
  better_space: string | null;
  better_reason: Reason;
  kind: string;
  good: Array<string>;
  by: string | null;
}

export interface MyGame {
  code: string;
  game: number;
  is_over: boolean;
  your_turn: boolean;
  seconds_left: number | null;
  phase: "lobby" | "playing" | "over";
  at: number;
  side: number | null;
  others: Array<Company>;
  outcome: "won" | "drawn" | "lost" | "left" | "abandoned" | null;
  ending: "sequences" | "draw" | "resignation" | "time" | "abandoned" | null;
  marks: Array<"hints" | "take_backs" | "stand_in" | "from_record" | "table_closed">;
  pace: "live" | "slow" | null;
  is_invitation: boolean;
  is_news: boolean;
}

export interface MyGames {
  games: Array<MyGame>;
  next: string | null;
}

export interface MyProgress {
  progress: Progress;
  games_left: number;
  questions_due: number;
  questions_later: number;
}

export interface MyQuestions {
  questions: Array<DueQuestion>;
}

export interface Network {
  can_change: boolean;
  is_open: boolean;
  addresses: Array<Address>;
  visited: boolean;
}

export interface NewPlayer {
  id: string;
  name: string;
  owner_link_at?: number;
  key?: string;
}

export interface NewQueuedPlayer {
  token: string;
}

export interface NewSeat {
  seat: number;
  token: string;
}

export interface NewTable {
  code: string;
  host_token: string;
}

export interface NoticeView {
  id: number;
  kind: "joined" | "left" | "removed" | "seat_offered" | "seat_moved" | "stand_in" | "returned" | "resigned" | "new_host" | "clock_paused" | "clock_resumed" | "hints_on" | "hints_off" | "took_back" | "reaction" | "waiting" | "making_room" | "called_off" | "score_aside" | "seat_lent" | "seat_reclaimed" | "seat_taken_over" | "renamed" | "bot_failed" | "now_live" | "now_slow" | "pace_declined" | "invitation_declined" | "timed_out" | "turn_missed" | "swap_asked" | "swap_declined" | "owner_link";
  seat: number | null;
  name: string;
  reaction: "good_luck" | "well_played" | "wow" | "oops" | "thinking" | "good_game" | null;
  by: string | null;
}

export interface OpenFour {
  side: number;
  space: string;
  fives: Array<Array<string>>;
}

export interface Option {
  move: string;
  win_chance: number;
  reason: Reason;
  threats: Threats;
  fault: Reason | null;
}

export interface OutlinedGame {
  outline: Review;
  record: string;
  legal_moves: Array<Array<string>>;
  seed: string | null;
  game: number | null;
  seat: number | null;
}

export interface Ownership {
  is_owner: boolean;
}

export interface Player {
  id: string;
  name: string;
  owner_link_at?: number;
}

export interface PlayerLink {
  url: string;
  qr: string;
  reachable: boolean;
  link: string;
  seconds: number | null;
}

export interface Players {
  players: Array<Player>;
}

export interface PlyView {
  ply: number;
  seat: number;
  move: string;
  kind: "place" | "remove" | "swap" | "pass";
  card: string | null;
  space: string | null;
  taken_from: number | null;
  sequences: number;
  reshuffled: boolean;
  by: "player" | "bot" | "clock";
}

export interface PongMessage {
  type: "pong";
}

export interface Progress {
  games: number;
  error: number | null;
  margin: number | null;
  earlier: number | null;
  trend: Array<number>;
  level: string | null;
  levels: Record<string, number>;
  commonest: string | null;
  commonest_count: number;
  counted: number;
  mistakes: number;
  given_away: number;
}

export interface ProposalView {
  pace: "live" | "slow";
  turn_seconds: number | null;
  agreed: Array<number>;
}

export interface PublicView {
  code: string;
  phase: "lobby" | "playing" | "over";
  game: number;
  sides: number;
  seats: Array<SeatView>;
  waiting: Array<QueuedPlayerView>;
  host_away: boolean;
  settings: Settings;
  proposal: ProposalView | null;
  wins: Array<number>;
  draws: number;
  last_game: LastGameView | null;
  notices: Array<NoticeView>;
  board: Array<string | null>;
  sequences_to_win: number;
  is_over: boolean;
  winner: number | null;
  ending: "sequences" | "draw" | "resignation" | "time" | "abandoned" | null;
  seed_hash: string | null;
  seed: string | null;
  hints_allowed: boolean;
  undo_allowed: boolean;
  on_hold: boolean;
  from_record: boolean;
  version: number;
  ply: number;
  turn: number | null;
  chips: Record<string, number>;
  sequences: Array<Row>;
  uncounted_nines: Array<Row>;
  discard: string | null;
  pile_size: number;
  can_call_off: boolean;
  turn_began: number | null;
  history: Array<PlyView>;
  clock: ClockView | null;
}

export interface Push {
  key: string;
  endpoint: string | null;
  language: string | null;
}

export interface Question {
  id: string;
  players: number;
  sides: number;
  seat: number;
  side: number;
  sequences_to_win: number;
  board: Array<string | null>;
  chips: Record<string, number>;
  sequences: Array<FixedFive>;
  hand: Array<string>;
  discards: Array<string>;
  legal_moves: Array<string>;
  good: Array<string>;
  best: string;
  best_space: string | null;
  reason: Reason;
  loss: number;
  played: string | null;
  fault: Reason | null;
  rules: string;
}

export interface QueuedPlayerView {
  id: number;
  name: string;
  seat: number | null;
  away: boolean;
}

export interface Reason {
  code: string;
  details: Record<string, string>;
  text: string;
  sketch: Sketch | null;
  also: Reason | null;
}

export interface Review {
  players: number;
  sides: number;
  names: Array<string>;
  board: Array<string | null>;
  result: string;
  winner: number | null;
  noise: number;
  steps: Array<Step>;
  mistakes: Array<Mistake>;
  summary: Array<SideSummary>;
  version: string;
  ending: "rules" | "resignation" | "forfeit" | null;
  resigned: Array<number>;
  seats: Array<SeatSummary>;
  draws: Array<Draw>;
}

export interface ReviewState {
  ahead: number;
  done: number;
  verdicts: Verdicts | null;
}

export interface ReviewedGame {
  review: Review;
  record: string;
  seed_checked: boolean;
}

export interface Role {
  seat: number | null;
  is_host: boolean;
  is_deputy?: boolean;
  waiting?: number;
  can_reclaim?: number;
}

export interface Row {
  side: number;
  spaces: Array<string>;
}

export interface SeatOffer {
  url: string;
  qr: string;
  reachable: boolean;
  key: string;
  seconds: number;
}

export interface SeatSummary {
  seat: number;
  moves: number;
  error: number;
  kinds: Array<string>;
  players: number;
  sides: number;
}

export interface SeatView {
  kind: "open" | "human" | "bot";
  name: string;
  bot: string | null;
  side: number;
  is_host: boolean;
  away: boolean;
  stand_in: "away" | "idle" | "break" | "left" | null;
  resigned: boolean;
  cards: number;
  occupant: string;
  is_deputy: boolean;
  is_free: boolean;
  lent_to: string | null;
  ready: boolean;
  invited: string | null;
  is_guest: boolean;
  swap_to: number | null;
  missed_turns: number;
}

export interface SecondReasonView {
  code: string;
  details: Record<string, string>;
  sketch: SketchView | null;
}

export interface Settings {
  sequences_to_win: number | null;
  nine_is_two: boolean;
  breakable: boolean;
  play_on: boolean;
  board: "standard" | "shuffled" | "custom";
  pace: "live" | "slow";
  turn_seconds: number | null;
  hints: boolean;
}

export interface SideSummary {
  side: number;
  luck: number;
  given_away: number;
  mistakes: number;
  jacks: number;
  jacks_expected: number;
}

export interface Sketch {
  side: number;
  fives: Array<Array<string>>;
  spaces: Array<string>;
  outs: number;
  held: number;
}

export interface SketchView {
  spaces: Array<string>;
  outs: number;
  side: number;
  fives: Array<Array<string>>;
  held: number;
}

export interface Solved {
  solved: Array<string>;
}

export interface Step {
  ply: number;
  seat: number | null;
  move: string | null;
  space: string | null;
  drawn: string | null;
  turn: number;
  hands: Array<Array<string>>;
  chips: Record<string, number>;
  sequences: Array<FixedFive>;
  win_chances: Array<number>;
  luck: number;
  loss: number;
  by: string | null;
  options: Array<Option>;
}

export interface TableMessage {
  type: "table";
  table: PublicView;
  roles: Array<Role>;
  hands: Array<HandView>;
  now: number;
}

export interface TableView {
  code: string;
  phase: "lobby" | "playing" | "over";
  game: number;
  sides: number;
  seats: Array<SeatView>;
  waiting: Array<QueuedPlayerView>;
  host_away: boolean;
  settings: Settings;
  proposal: ProposalView | null;
  wins: Array<number>;
  draws: number;
  last_game: LastGameView | null;
  notices: Array<NoticeView>;
  board: Array<string | null>;
  sequences_to_win: number;
  is_over: boolean;
  winner: number | null;
  ending: "sequences" | "draw" | "resignation" | "time" | "abandoned" | null;
  seed_hash: string | null;
  seed: string | null;
  hints_allowed: boolean;
  undo_allowed: boolean;
  on_hold: boolean;
  from_record: boolean;
  version: number;
  ply: number;
  turn: number | null;
  chips: Record<string, number>;
  sequences: Array<Row>;
  uncounted_nines: Array<Row>;
  discard: string | null;
  pile_size: number;
  can_call_off: boolean;
  turn_began: number | null;
  history: Array<PlyView>;
  clock: ClockView | null;
  is_host: boolean;
  seat?: number;
  hand?: Array<string>;
  cards?: Array<CardView>;
  legal_moves?: Array<string>;
  choices?: Record<string, Array<Choice>>;
  open_fours?: Array<OpenFour>;
  can_undo?: boolean;
  resigning?: "ends_game" | "team_plays_on" | "others_play_on" | null;
}

export interface Threats {
  spaces: Array<string>;
  outs: number;
}

export interface ThreatsView {
  spaces: Array<string>;
  outs: number;
}

export interface Today {
  questions_due: number;
}

export interface TotalView {
  bot: string | null;
  player: string | null;
  name: string;
  won: number;
  drawn: number;
  lost: number;
  won_with_help: number;
}

export interface Totals {
  totals: Array<TotalView>;
}

export interface Verdicts {
  review: Review;
  questions: Array<Array<Question>>;
}

export interface WholeLesson {
  lesson: Lesson;
}

export type SocketMessage = TableMessage | PongMessage | ErrorMessage;

export type Reaction = "good_luck" | "well_played" | "wow" | "oops" | "thinking" | "good_game";
