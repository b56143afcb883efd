// What the server sends to the pages, for their type check. The pages themselves need no build.

type Tone = "plain" | "quiet" | "good" | "warn" | "bad";

interface Control {
  kind: "choice" | "count" | "money" | "text" | "button" | "photo" | "fact";
  key: string;
  label: string;
  value: string;
  most: number;
  art: string;
  options: { value: string; label: string; art: string }[];
}

interface Panel {
  key: string;
  title: string;
  lines: string[];
  controls: Control[];
  tone: Tone;
  is_folded: boolean;
}

interface Row {
  key: string;
  label: string;
  value: string;
  company: string;
  colour: string;
  tone: Tone;
  adjustable: boolean;
}

interface TableScreen {
  name: string;
  title: string;
  lines: string[];
  figure: { kind: string } | null;
  drawing: string | null;
  rows: Row[];
  cursor: number;
  notice: { text: string; tone: Tone } | null;
  header: { round: string; phase: string; step: number | null; time_left: string; first: { name: string; colour: string } | null } | null;
  ticker: { company: string; price: number | null; change: number; forecast: string; mark: string; event: string }[];
  buttons: Record<string, string>;
  values: string[];
}

interface State {
  serial: number;
  screen: TableScreen;
  seats: { name: string; colour: string; is_taken: boolean }[];
  seat: number | null;
  panels: Panel[];
  result: { id: number; link: string } | null;
  remark: string;
  code: string;
}

interface Reply {
  isLost?: boolean;
  refused?: string;
  secret?: string;
  grant?: string;
  words?: Record<string, string>;
  language?: string;
  languages?: Record<string, string>;
}

interface Link {
  state: State | null;
  words: Record<string, string>;
  language: string;
  languages: Record<string, string>;
  isUp: boolean;
  isGone: boolean;
  changed(): void;
}

interface Records {
  games: { id: number; link: string; date: string; winners: string[]; players: { name: string; total: number }[] }[];
  earlier: number;
  season: string;
  seasons: [string, string][];
  players: {
    name: string;
    rating: number;
    provisional: boolean;
    games: number;
    wins: number;
    average: number;
    best: number;
    longest_streak: number;
    head_to_head: Record<string, object>;
  }[];
  records: [string, string][];
}
