// Written by tools/write_types.py from _boards/views.py and the modes' handlers. Don't edit it.
export type Words = string | Record<string, string>;
export type Block = Button | Field | Row | Slots | Folded | Form | Paragraph | CodeBlock | Meter | Players | Moves | Chart | PictureBlock | Listing | Sheet | PageTool;
export type Choices = NoChoice | AnyCell | Watching | Placing | Laying | Splitting;
export interface CellData { id: string; x: number; y: number; kind: "meadow" | "plain" | "wall" | "table"; fill: string; seam: string; decor?: number; stack?: [number, number]; shut_in?: boolean; label?: string; note?: Words; tip?: Words; texts?: Array<Record<string, Record<string, string> | string | number>> }
export interface Marker { key: string; name: Words; cell: string; x: number; y: number; shape: Record<string, Record<string, string> | string | number> }
export interface LegendEntry { name: Words; signs: Array<Record<string, Record<string, string> | string | number>> }
export interface Scale { strips: Array<Record<string, Record<string, string> | string | number>>; ticks: Array<string> }
export interface SceneData { flat: boolean; view: [number, number, number, number]; values: Record<string, string>; cells: Array<CellData>; ground: Array<Record<string, Record<string, string> | string | number>>; under: Array<Record<string, Record<string, string> | string | number>>; over: Array<Record<string, Record<string, string> | string | number>>; markers: Array<Marker>; legend: Array<LegendEntry>; scale: Scale | null }
export interface NoChoice { kind: "none" }
export interface AnyCell { kind: "click"; strokes?: boolean; paints?: boolean }
export interface Watching { kind: "watch" }
export interface Placing { kind: "place"; seat: number; sheep: number; cells: Array<string> }
export interface TileShape { offsets: Array<[number, number]>; hexagons: string; outline: string }
export interface Laying { kind: "lay"; shapes: Array<TileShape>; fits: Array<Array<string>>; suggested?: [number, string] }
export interface Ways { most: number; paths: Array<Array<string>> }
export interface Splitting { kind: "split"; seat: number; stacks: Record<string, Ways> }
export interface Button { kind: "button"; label: Words; request: Request; icon?: string; seat?: number; look?: "primary" | "icon" | "tool" | "link"; disabled?: boolean; pressed?: boolean; keys?: Array<string>; move?: string }
export interface Field { kind: "field"; control: "select" | "text" | "lines" | "number" | "slider"; name: string; label: Words; value: string | number; request?: Request; options?: Array<[string, Words]>; least?: number; most?: number; seat?: number; bare?: boolean }
export interface Row { kind: "row"; blocks: Array<Block>; look?: "tabs" | "tiles" | "wall" | "columns" | "map" | "line" | "comment-row" | "pane" | "moves-pane" | "faces" | "person" }
export interface Slots { kind: "slots"; blocks: Array<Block>; count: number }
export interface Folded { kind: "folded"; open?: boolean; label: Words; blocks: Array<Block> }
export interface Form { kind: "form"; blocks: Array<Block>; submits: Array<Button> }
export interface Paragraph { kind: "text"; text: Words; look: "plain" | "heading" | "quiet" | "instruction" | "output" | "large" }
export interface CodeBlock { kind: "code"; text: string; label: Words; button?: Words }
export interface Meter { kind: "meter"; label: Words; share: number; seats?: [number, number] }
export interface Player { name: Words; detail: Words; pastures: number; herd: number; state: "turn" | "out" | "winner" | ""; face?: string }
export interface Players { kind: "players"; players: Array<Player>; compact: boolean }
export interface MoveEntry { node: number; ply: number; seat: number; label: Words; move: string; depth?: number; mark?: string; comment?: string }
export interface Moves { kind: "moves"; entries: Array<MoveEntry>; current: number; clickable: boolean }
export interface Course { seat: number; points: Array<[number, number]> }
export interface Chart { kind: "chart"; label: Words; first: number; last: number; current: number; duel: boolean; lines: Array<Course>; flags: Array<[number, number]>; proved?: [number, Words]; scale?: Array<[number, Words]> }
export interface PictureBlock { kind: "picture"; svg: Words; label: Words; look: "code" | "tile" | "figure" | "plain"; request?: Request; pressed?: boolean; hand?: boolean }
export interface Listing { kind: "listing"; head: Array<Words>; rows: Array<Array<Block>> }
export interface Token { kind: "plain" | "keyword" | "number" | "string" | "comment"; text: string }
export interface SheetEntry { text: Words; tokens?: Array<Token>; colour?: string; marked?: boolean; sign?: Record<string, Record<string, string> | string | number> }
export interface Sheet { kind: "sheet"; look: "source" | "variables" | "calls" | "formula"; label: Words; rows: Array<Array<SheetEntry>>; current?: number; previous?: number }
export interface PageTool { kind: "open" | "draw"; label: Words }
export interface Dialog { title: Words; blocks: Array<Block>; refresh?: Request }
export interface Download { name: string; text: string }
export interface Verdict { id: string; ok: boolean; message: Words; reason?: string; dialog?: Dialog; download?: Download; goto?: string }
export interface Playback { count: number; frame: number; jumps: number; seconds: number; plays: boolean }
export interface Followed { cells: Array<string>; stays: boolean; paused: boolean }
export interface Rival { face: string; name: Words; remark: Words }
export interface Ending { pastures: Array<Array<string>>; herds: Array<string>; winners: Array<number>; celebrates: boolean }
export interface Hand { cells: Array<string>; sheep?: number }
export interface View { scene: SceneData; status: Words; choices: NoChoice | AnyCell | Watching | Placing | Laying | Splitting; seat: number | null; acting: number | null; busy: boolean; growing: boolean; drawable: boolean; prompt: Words; news: Words; is_bad_news: boolean; announcement: Words; spoken: Array<Words> | null; sentence: Record<string, string> | string | null; hand: Hand | null; cheers: boolean; rival: Rival | null; ending: Ending | null; names: Array<Words>; compact: boolean; playback: Playback | null; followed: Followed | null; loop_turns: [number, number] | null; slide: [string, string] | null; edition: string; previews: Record<string, Record<string, [number, number]>>; stage: Array<Block>; actions: Array<Block>; panel: Array<Block>; tools: Array<Block> }
export interface Envelope { mode: string; revision: number; languages: Array<string>; alerts: Array<Words>; select: [number, string | null]; tick: boolean; is_visitor: boolean; bare: boolean; printed: Array<Block>; reports: Array<"clicked" | "hovered">; field: number; saves_in_browser: boolean }
export type Request =
  | { type: "about"; pupil: string; private: boolean | null }
  | { type: "about_work"; number: number }
  | { type: "add_learner"; name: string; is_me: boolean | null }
  | { type: "address"; value: string }
  | { type: "again" }
  | { type: "agree"; yes: boolean }
  | { type: "answer" }
  | { type: "answer"; value: number }
  | { type: "ask" }
  | { type: "ask_columns" }
  | { type: "ask_corrections" }
  | { type: "ask_end" }
  | { type: "ask_lesson" }
  | { type: "ask_list" }
  | { type: "ask_pairs" }
  | { type: "ask_paste" }
  | { type: "ask_private" }
  | { type: "ask_task" }
  | { type: "assign"; use: "send" | "preview" | "print"; subjects: Array<string>; count: number | null; position: string | null }
  | { type: "axis"; value: string }
  | { type: "back" }
  | { type: "back_to_tasks" }
  | { type: "backup" }
  | { type: "bring_back"; number: number }
  | { type: "challenge"; rung: number }
  | { type: "chart"; value: number }
  | { type: "check" }
  | { type: "choose"; value: number }
  | { type: "clear"; what: "sheep" | "all" }
  | { type: "click"; cell: string }
  | { type: "clicking"; what: string }
  | { type: "coach"; on: boolean }
  | { type: "code" }
  | { type: "code"; code: string }
  | { type: "come_back" }
  | { type: "comment"; node: number; value: string }
  | { type: "coordinates"; on: boolean }
  | { type: "delete" }
  | { type: "delete_work"; number: number }
  | { type: "dismiss_claim"; pupil: string }
  | { type: "download"; what: "game" | "page" }
  | { type: "download_backup" }
  | { type: "drop_task"; number: number }
  | { type: "duel"; key: string }
  | { type: "earlier"; before: number | null }
  | { type: "end_games"; count: boolean }
  | { type: "end_part" }
  | { type: "end_retry" }
  | { type: "end_task" }
  | { type: "engine"; on: boolean }
  | { type: "enrol"; lines: string }
  | { type: "enter"; what: string }
  | { type: "entries"; pupil: string }
  | { type: "face"; face: string }
  | { type: "feedback"; pupil: string }
  | { type: "first_game" }
  | { type: "flock"; owner: number; value: number }
  | { type: "full_report" }
  | { type: "grades" }
  | { type: "height"; value: number }
  | { type: "help" }
  | { type: "hint" }
  | { type: "home" }
  | { type: "insist"; yes: boolean }
  | { type: "invite" }
  | { type: "join"; name: string; code: string | null }
  | { type: "ladder" }
  | { type: "language"; value: string }
  | { type: "lay_rest" }
  | { type: "learn" }
  | { type: "learner"; key: string }
  | { type: "leave" }
  | { type: "leave_variation" }
  | { type: "lesson"; number: number }
  | { type: "let_back_in"; pupil: string; really: string | null }
  | { type: "line"; moves: string }
  | { type: "mark"; origin: string; target: string; colour: string; label: string }
  | { type: "marker"; name: string; value: string }
  | { type: "merge"; pupil: string; into: string }
  | { type: "move"; move: string }
  | { type: "move_entry"; entry: string; to: string }
  | { type: "name_work"; number: number; name: string }
  | { type: "network" }
  | { type: "new_game"; seats: Array<string>; names: Array<string>; sheep: Array<number | null>; field: string; tiles: number; first: number; victory: "pastures" | "last_move" }
  | { type: "next"; after: number }
  | { type: "notebook"; title: string }
  | { type: "onward" }
  | { type: "open"; data: string }
  | { type: "orientation"; value: string }
  | { type: "overlay"; name: string }
  | { type: "paint"; cells: Array<string> }
  | { type: "pair"; by_hand: boolean; how: "random" | "swiss"; players: Array<string | null>; field: string; tiles: number; sheep: number | null; victory: "pastures" | "last_move"; rung: number }
  | { type: "paste"; text: string }
  | { type: "path"; around: number | null }
  | { type: "pause"; on: boolean }
  | { type: "picture"; what: "png" | "svg" | "print" }
  | { type: "placing"; value: "places" | "placed" }
  | { type: "play_computer" }
  | { type: "play_on" }
  | { type: "players"; value: number }
  | { type: "ply"; value: number }
  | { type: "private" }
  | { type: "probe" }
  | { type: "probe"; cell: string; origin: string | null }
  | { type: "project"; number: number }
  | { type: "promote" }
  | { type: "quiz"; topic: string }
  | { type: "read_columns"; first: number | null; last: number | null; encoding: string | null }
  | { type: "read_list"; names: string }
  | { type: "redo" }
  | { type: "rejoin" }
  | { type: "remove"; pupil: string }
  | { type: "remove_learner"; key: string }
  | { type: "rename"; pupil: string; name: string }
  | { type: "rename_learner"; key: string; spelling: string }
  | { type: "reopen_task"; number: number }
  | { type: "report" }
  | { type: "reseat"; seats: Array<string>; names: Array<string> }
  | { type: "restart" }
  | { type: "retry" }
  | { type: "reveal" }
  | { type: "reveal_answer"; task: number }
  | { type: "review" }
  | { type: "save_animation" }
  | { type: "save_page" }
  | { type: "send_preview" }
  | { type: "setup" }
  | { type: "share" }
  | { type: "sibling"; by: number }
  | { type: "slider"; name: string; value: number }
  | { type: "solution" }
  | { type: "start_game"; alone: boolean }
  | { type: "start_part" }
  | { type: "start_trying" }
  | { type: "step" }
  | { type: "stop_report" }
  | { type: "stroke"; name: string; value: string }
  | { type: "switch"; to: string }
  | { type: "system"; value: string }
  | { type: "tab"; name: string }
  | { type: "take_private" }
  | { type: "task"; value: number }
  | { type: "toggle"; name: "paused" | "door_open" | "hints" | "undo"; on: boolean }
  | { type: "tool"; name: string }
  | { type: "transform"; how: "turn" | "mirror" }
  | { type: "try_again"; node: number }
  | { type: "turn"; value: number }
  | { type: "undo" }
  | { type: "undo_correction"; key: string }
  | { type: "use"; value: string }
  | { type: "verdict"; node: number; value: string }
  | { type: "victory"; value: "pastures" | "last_move" }
  | { type: "visit"; node: number }
  | { type: "walk"; by: number }
  | { type: "who" }
  | { type: "whose"; value: number }
  | { type: "wipe" }
