// Places nodes by simulated forces: all repel, links pull, and gravity keeps the parts together.

const TICKS = 260;
const LINK_LENGTH = 45;
const REPULSION = 420;
const GRAVITY = 0.06;
const LONE_GRAVITY = 0.14;
const FRICTION = 0.6;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/**
 * Sets x and y of each node that is not pinned. Nodes that had a place start from it. The same input gives the same
 * picture, whose width is about `aspect` times its height. It takes time in proportion to the square of the nodes.
 */
export function layOut(nodes, links, aspect) {
  const fresh = nodes.every(node => node.x === undefined);
  seed(nodes, links);
  const stretch = Math.min(2, Math.max(0.6, aspect)) ** 0.65;
  for (let tick = 0; tick < TICKS; tick++) {
    const heat = (fresh ? 1 : 0.4) * 0.005 ** (tick / TICKS);
    repel(nodes, heat);
    links.forEach(link => pull(link, heat));
    for (const node of nodes) {
      const gravity = heat * (node.degree === 0 ? LONE_GRAVITY : GRAVITY);
      node.vx = node.pinned ? 0 : (node.vx - node.x * gravity / stretch) * FRICTION;
      node.vy = node.pinned ? 0 : (node.vy - node.y * gravity * stretch) * FRICTION;
      node.x += node.vx;
      node.y += node.vy;
    }
  }
}

/** Walks the links breadth first and puts each new node beside a neighbour, away from the middle, so few links cross. */
function seed(nodes, links) {
  const neighbours = new Map(nodes.map(node => [node, new Set()]));
  for (const {from, to} of links) {
    neighbours.get(from).add(to);
    neighbours.get(to).add(from);
  }
  nodes.forEach(node => Object.assign(node, {vx: 0, vy: 0, neighbours: [...neighbours.get(node)], degree: neighbours.get(node).size}));
  let turn = 0;
  const spread = queue => {
    for (const near of queue) {
      for (const node of near.neighbours.filter(other => other.x === undefined)) {
        const angle = ++turn * GOLDEN_ANGLE;
        node.x = near.x * 1.1 + LINK_LENGTH * Math.cos(angle);
        node.y = near.y * 1.1 + LINK_LENGTH * Math.sin(angle);
        queue.push(node);
      }
    }
  };
  spread(nodes.filter(node => node.x !== undefined));
  for (const node of nodes.toSorted((a, b) => b.degree - a.degree)) {
    if (node.x !== undefined) continue;
    const radius = 45 * Math.sqrt(turn++);
    node.x = radius * Math.cos(turn * GOLDEN_ANGLE);
    node.y = radius * Math.sin(turn * GOLDEN_ANGLE);
    spread([node]);
  }
}

function repel(nodes, heat) {
  for (let i = 0; i < nodes.length; i++) {
    const a = nodes[i];
    for (let j = 0; j < i; j++) {
      const b = nodes[j];
      const dx = a.x - b.x || 0.1;
      const dy = a.y - b.y;
      const force = REPULSION * heat / Math.max(100, dx * dx + dy * dy);
      a.vx += dx * force;
      a.vy += dy * force;
      b.vx -= dx * force;
      b.vy -= dy * force;
    }
  }
}

/** The end with fewer neighbours moves more, and links at hubs are longer and slacker. */
function pull({from, to}, heat) {
  if (from === to) return;
  const dx = to.x + to.vx - from.x - from.vx;
  const dy = to.y + to.vy - from.y - from.vy;
  const length = Math.hypot(dx, dy) || 1;
  const wanted = LINK_LENGTH + 14 * Math.sqrt(Math.max(from.degree, to.degree) - 1) + 3 * Math.min(from.degree, to.degree);
  const force = (length - wanted) / length * heat / Math.min(from.degree, to.degree);
  const share = from.degree / (from.degree + to.degree);
  to.vx -= dx * force * share;
  to.vy -= dy * force * share;
  from.vx += dx * force * (1 - share);
  from.vy += dy * force * (1 - share);
}
