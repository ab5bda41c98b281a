import { graphlib, layout } from "@dagrejs/dagre";
import { tallyOf } from "./marks.js";
import type { Lane, Node } from "./tree.js";

export interface Box extends Pick<Node, "title" | "detail" | "status" | "path" | "rounds" | "counts"> {
  x: number;
  y: number;
  width: number;
  height: number;
  /** Whether other boxes are inside it. */
  group: boolean;
}

export interface Drawing {
  width: number;
  height: number;
  /** Outer ones first. */
  boxes: Box[];
  /** SVG paths. */
  arrows: string[];
  labels: { x: number; y: number; text: string }[];
}

/** Something that has been measured, and can be put anywhere. */
interface Piece {
  width: number;
  height: number;
  place(x: number, y: number, into: Drawing): void;
}

interface Point {
  x: number;
  y: number;
}

const [WIDTH, HEIGHT, GAP, PADDING, LABEL] = [216, 48, 22, 14, 20];
/** dagre recurses as deep as the graph is long. */
const LARGEST_FOR_DAGRE = 300;

export function draw(lanes: Lane[]): Drawing {
  const whole = sideBySide(lanes);
  const drawing: Drawing = {
    width: whole.width + 2 * PADDING,
    height: whole.height + 2 * PADDING,
    boxes: [],
    arrows: [],
    labels: [],
  };
  whole.place(PADDING, PADDING, drawing);
  return drawing;
}

function sideBySide(lanes: Lane[]): Piece {
  const top = lanes.some(({ label }) => label) ? LABEL : 0;
  const pieces = lanes.map(({ nodes }) => lanePiece(nodes));
  return {
    width: pieces.reduce((sum, { width }) => sum + width + GAP, pieces.length > 0 ? -GAP : 0),
    height: top + Math.max(0, ...pieces.map(({ height }) => height)),
    place(left, y, into) {
      let x = left;
      for (const [at, piece] of pieces.entries()) {
        const text = lanes[at]?.label;
        if (text) into.labels.push({ x: x + piece.width / 2, y: y + 12, text: clip(text, 32) });
        piece.place(x, y + top, into);
        x += piece.width + GAP;
      }
    },
  };
}

function nodePiece({ lanes, after: _, ...node }: Node): Piece {
  const inner = lanes.length > 0 ? sideBySide(lanes) : undefined;
  const [width, height] = inner ? [inner.width + 2 * PADDING, HEIGHT + inner.height + PADDING] : [WIDTH, HEIGHT];
  return {
    width,
    height,
    place(x, y, into) {
      const title = clip(node.title, Math.max(4, (width - 44 - 8 * tallyOf(node).length) / 7.6));
      into.boxes.push({
        ...node,
        title,
        detail: clip(node.detail, (width - 40) / 6.7),
        x,
        y,
        width,
        height,
        group: !!inner,
      });
      inner?.place(x + PADDING, y + HEIGHT, into);
    },
  };
}

function lanePiece(nodes: Node[]): Piece {
  const pieces = nodes.map(nodePiece);
  const straight = nodes.every(({ after }, at) => at === 0 || (after.length === 1 && after[0] === at - 1));
  const { width, height, corners, routes } =
    straight || nodes.length > LARGEST_FOR_DAGRE ? stacked(nodes, pieces) : ranked(nodes, pieces);
  return {
    width,
    height,
    place(x, y, into) {
      for (const [at, piece] of pieces.entries())
        piece.place(x + (corners[at]?.x ?? 0), y + (corners[at]?.y ?? 0), into);
      for (const route of routes)
        into.arrows.push(curve(route.map((point) => ({ x: Math.round(x + point.x), y: Math.round(y + point.y) }))));
    },
  };
}

type Arrangement = { width: number; height: number; corners: Point[]; routes: Point[][] };

function stacked(nodes: Node[], pieces: Piece[]): Arrangement {
  const width = pieces.reduce((widest, piece) => Math.max(widest, piece.width), 0);
  const arrangement: Arrangement = { width, height: -GAP, corners: [], routes: [] };
  for (const [at, piece] of pieces.entries()) {
    const y = arrangement.height + GAP;
    if (nodes[at]?.after.includes(at - 1))
      arrangement.routes.push([y - GAP, y].map((level) => ({ x: width / 2, y: level })));
    arrangement.corners.push({ x: (width - piece.width) / 2, y });
    arrangement.height = y + piece.height;
  }
  return arrangement;
}

function ranked(nodes: Node[], pieces: Piece[]): Arrangement {
  const graph = new graphlib.Graph().setGraph({ nodesep: GAP, ranksep: 2 * GAP });
  for (const [at, { width, height }] of pieces.entries()) graph.setNode(String(at), { width, height });
  // dagre puts the last edge that it is given on the left.
  for (const [at, { after }] of [...nodes.entries()].reverse())
    for (const before of after) graph.setEdge(String(before), String(at), {});
  layout(graph);
  const edge = (name: string, side: number): Point => ({
    x: graph.node(name).x,
    y: graph.node(name).y + (side * graph.node(name).height) / 2,
  });
  return {
    width: graph.graph().width ?? 0,
    height: graph.graph().height ?? 0,
    corners: pieces.map(({ width }, at) => ({ x: edge(String(at), -1).x - width / 2, y: edge(String(at), -1).y })),
    // The bends next to each end are dagre's way to the box's border, which a curve does better.
    routes: graph
      .edges()
      .map(({ v, w }: { v: string; w: string }) => [edge(v, 1), ...graph.edge(v, w).points.slice(2, -2), edge(w, -1)]),
  };
}

function curve(points: Point[]): string {
  const bends = points.map(({ x, y }, at) => {
    const from = points[at - 1];
    return from ? `C${from.x} ${(from.y + y) / 2} ${x} ${(from.y + y) / 2} ${x} ${y}` : `M${x} ${y}`;
  });
  return `${bends.join("")}m-4 -5l4 5l4 -5`;
}

export function clip(text: string, length: number): string {
  const characters = [...text];
  return characters.length > length ? `${characters.slice(0, Math.floor(length) - 1).join("")}…` : text;
}
