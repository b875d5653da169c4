// Shapes on the screen. A point is {x, y} in pixels.

const BEND = 26;
const ARROW = 7;

/** The line of a link with its arrow head, and where its caption goes. `lane` tells links with the same ends apart. */
export function linkShape(from, to, lane, radius) {
  const length = Math.hypot(to.x - from.x, to.y - from.y) || 1;
  const offset = lane * Math.min(BEND, length / 6);
  const beside = factor => ({
    x: (from.x + to.x) / 2 + (from.y - to.y) / length * offset * factor,
    y: (from.y + to.y) / 2 + (to.x - from.x) / length * offset * factor,
  });
  const control = beside(2);
  const start = towards(from, control, radius);
  const end = towards(to, control, radius + 2);
  const slope = Math.atan((to.y - from.y) / (to.x - from.x || 0.01)) * 180 / Math.PI;
  return {path: `M${at(start)}Q${at(control)} ${at(end)}${head(end, control, radius)}`, middle: beside(1), slope, length};
}

/** The same for a link from a point to itself. It lies above, left or right: wherever fewest of the neighbours are. */
export function loopShape(centre, neighbours, lane, radius) {
  const crowd = ([dx, dy]) => neighbours.map(other => towards(centre, other, 1))
    .reduce((sum, {x, y}) => sum + Math.max(0, (x - centre.x) * dx + (y - centre.y) * dy), 0);
  const [[dx, dy]] = [[0, -1], [-1, 0], [1, 0]].sort((a, b) => crowd(a) - crowd(b));
  const reach = radius + 46 + lane * 26;
  const point = (ahead, aside) => ({x: centre.x + (dx * ahead - dy * aside) * reach, y: centre.y + (dy * ahead + dx * aside) * reach});
  const [left, right] = [point(1, -0.7), point(1, 0.7)];
  const end = towards(centre, right, radius + 2);
  const path = `M${at(towards(centre, left, radius))}C${at(left)} ${at(right)} ${at(end)}${head(end, right, radius)}`;
  return {path, middle: point(0.92, 0), slope: dx * 90, length: Infinity};
}

function head(tip, from, radius) {
  const back = towards(tip, from, Math.min(ARROW, radius * 0.7));
  const [dx, dy] = [(tip.y - back.y) / 2, (back.x - tip.x) / 2];
  return `M${at({x: back.x + dx, y: back.y + dy})}L${at(tip)}L${at({x: back.x - dx, y: back.y - dy})}`;
}

function towards(from, to, distance) {
  const share = distance / (Math.hypot(to.x - from.x, to.y - from.y) || 1);
  return {x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share};
}

export function at({x, y}) {
  return `${x.toFixed(1)},${y.toFixed(1)}`;
}

/** Numbers the links of each pair of nodes, so that they bend apart. */
export function assignLanes(links) {
  const pairOf = ({from, to}) => JSON.stringify([from.key, to.key].sort());
  for (const bundle of Map.groupBy(links, pairOf).values()) {
    bundle.forEach((link, index) => {
      const lane = index - (bundle.length - 1) / 2;
      link.lane = link.from === link.to ? index : link.from.key < link.to.key ? lane : -lane;
    });
  }
}

/** Gives a function that grants a box {x, y, width, height}, by its centre, unless it overlaps one granted before. */
export function freeSpace() {
  const taken = [];
  return box => {
    const free = !taken.some(other =>
      Math.abs(other.x - box.x) * 2 < other.width + box.width && Math.abs(other.y - box.y) * 2 < other.height + box.height);
    if (free) taken.push(box);
    return free;
  };
}

/** The node that lies nearest in a direction, such as [1, 0] for right. */
export function nearestTowards(origin, [dx, dy], nodes) {
  const cost = node => {
    const ahead = (node.x - origin.x) * dx + (node.y - origin.y) * dy;
    const aside = Math.abs((node.x - origin.x) * dy - (node.y - origin.y) * dx);
    return ahead > 0 ? ahead + 2 * aside : Infinity;
  };
  return nodes.reduce((best, node) => cost(node) < cost(best) ? node : best, origin);
}
