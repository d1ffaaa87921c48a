// Paints a scene in the page. _grid/svg.py paints the same scenes as SVG text.
import { Component, type JSX } from "preact";
import art from "../../../src/vollschaf/_grid/artwork.json";
import type { CellData, SceneData } from "../types";
import type { Point } from "./camera";

export { art };
export const at = ({ x, y }: Point): string => `translate(${x} ${y})`;
export const seatLook = (seat: number) => art.seats[seat] as (typeof art.seats)[number];

/** Redraws only when a prop differs, which keeps hovering cheap on a big field. */
export abstract class Memoised<Props extends object> extends Component<Props> {
  override shouldComponentUpdate(next: Props): boolean {
    for (const name in next) if (next[name] !== this.props[name]) return true;
    return false;
  }
}

export function Artwork({ markup }: { markup: string | undefined }): JSX.Element {
  // Only ever our own artwork, fixed when the bundle is built.
  return <g dangerouslySetInnerHTML={{ __html: markup ?? "" }} />;
}

const repeated = (path: string, points: string): string => points && `M${points.replaceAll(" ", `${path}M`)}${path}`;

/** Most texts in a scene are numbers, but some come in several languages. */
const inLanguage = (text: unknown, language: string): string =>
  `${typeof text === "object" ? (text as Record<string, string>)[language] : text}`;

export class Shapes extends Memoised<{ shapes: SceneData["over"]; decimalSign?: string; language?: string }> {
  render(): JSX.Element {
    const { shapes, decimalSign = ".", language = "en" } = this.props;
    return (
      <g>
        {shapes.map(({ text, at: points, ...attributes }) =>
          text === undefined ? (
            // A shape that moves gets a new element whenever it changes, so that its movement starts again.
            <path
              key={attributes.style && `${attributes.d}${attributes.style}${points}`}
              {...attributes}
              d={points === undefined ? `${attributes.d}` : repeated(`${attributes.d}`, `${points}`)}
            />
          ) : (
            <text {...(art.label as object)} {...attributes}>
              {attributes.class === "vs-decimal" ? `${text}`.replace(".", decimalSign) : inLanguage(text, language)}
            </text>
          ),
        )}
      </g>
    );
  }
}

// A cell is placed by its path. With a transform on each, a browser takes twice as long to repaint a large grid.
const POINTY_HEXAGON = "m0-50 43.3 25v50l-43.3 25-43.3-25v-50z";
const FLAT_HEXAGON = "m-50 0 25-43.3h50l25 43.3-25 43.3h-50z";

type PastureProps = Pick<CellData, "id" | "x" | "y" | "fill" | "seam" | "kind" | "decor"> & {
  name: string;
  flat: boolean;
  tabStop: boolean;
  offered: boolean;
};

export class Pasture extends Memoised<PastureProps> {
  render(): JSX.Element {
    const { id, x, y, fill, seam, kind, decor, name, flat, tabStop, offered } = this.props;
    return (
      // biome-ignore lint/a11y/useSemanticElements: SVG has no button element
      <g
        data-hex={id}
        data-kind={kind}
        data-offered={offered || undefined}
        role="button"
        aria-label={name}
        tabindex={tabStop ? 0 : -1}
      >
        <path d={`M${x} ${y}${flat ? FLAT_HEXAGON : POINTY_HEXAGON}`} fill={fill} stroke={seam} stroke-width="1.5" />
        {decor !== undefined && (
          <g transform={at(this.props)}>
            <Artwork markup={art.decor[decor]} />
          </g>
        )}
      </g>
    );
  }
}

export class Chips extends Memoised<{ seat: number; sheep: number }> {
  render(): JSX.Element {
    const { seat, sheep } = this.props;
    const look = seatLook(seat);
    const layers = art.layerHeights.filter((height) => sheep >= height);
    const lift = (layer: number) => at({ x: 0, y: art.chipBase - layer * art.chipStep });
    return (
      <g>
        {layers.map((height, layer) => (
          <path
            key={height}
            d={look.shape}
            stroke={look.edge}
            stroke-width={look.rim}
            fill={look.side}
            transform={lift(layer)}
          />
        ))}
        <g transform={lift(layers.length)}>
          <path d={look.shape} stroke={look.edge} stroke-width={look.rim} fill={look.face} />
          <Artwork markup={art.sheep} />
          {sheep > 1 ? (
            <text {...(art.number as object)} {...(sheep > 99 && art.longNumber)}>
              {sheep}
            </text>
          ) : (
            <Artwork markup={art.curls} />
          )}
        </g>
      </g>
    );
  }
}

/** A player's sign beside text. */
export class Badge extends Memoised<{ seat: number; plain?: boolean }> {
  render(): JSX.Element {
    const { seat, plain } = this.props;
    const look = seatLook(seat);
    return (
      <svg class={plain ? "vs-dot" : "vs-badge"} viewBox="-40 -40 80 84" aria-hidden="true">
        {plain ? (
          <path d={look.shape} fill={look.face} stroke="#888" stroke-width="6" />
        ) : (
          <Chips seat={seat} sheep={1} />
        )}
      </svg>
    );
  }
}
