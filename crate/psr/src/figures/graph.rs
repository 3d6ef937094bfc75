//! The states and where each leads, laid out in layers by the crate `layout-rs`.

use super::frame::{Frame, Labels};
use super::svg::{Anchor, FONT_SIZE, INK, Svg, fitted, text_width};
use super::{Drawing, FigureOptions};
use crate::findings::StateCard;
use crate::findings::words::percent;
use layout::core::base::Orientation;
use layout::core::format::{ClipHandle, RenderBackend};
use layout::core::geometry::{Point, Position};
use layout::core::style::StyleAttr;
use layout::std_shapes::shapes::{Arrow, Element, ShapeKind};
use layout::topo::layout::VisualGraph;
use psr_core::numeric::vector::argmax;

/// Besides the likeliest way out of a state and the commonest way in, a move is drawn if it has this share of a state's ends.
const LEAST_MOVE: f64 = 0.2;
/// Up to so many states, arrows are labelled with their shares.
const MOST_LABELLED: usize = 4;
const BOX_HEIGHT: f64 = 40.0;
const LONGEST_TITLE: f64 = 130.0;
/// The room around a box, along the layers and across them.
const HALO: [f64; 2] = [44.0, 26.0];
const ARROW_HEAD: f64 = 8.0;
/// A drawing that would be taller than this counts as being too large by as much.
const USUAL_HEIGHT: f64 = 420.0;

struct PlacedArrow {
    /// The first pair is a point and its control point. Each later one is a control point and its point.
    path: Vec<(Point, Point)>,
    /// The layout turns an arrow round to break a cycle.
    is_reversed: bool,
    width: f64,
}

/// What the library has placed.
#[derive(Default)]
struct Placement {
    /// The corner and the size of each state's box.
    boxes: Vec<[Point; 2]>,
    arrows: Vec<PlacedArrow>,
    labels: Vec<(Point, String)>,
}

impl RenderBackend for Placement {
    fn draw_rect(
        &mut self,
        corner: Point,
        size: Point,
        _: &StyleAttr,
        _: Option<String>,
        _: Option<ClipHandle>,
    ) {
        self.boxes.push([corner, size]);
    }

    fn draw_text(&mut self, middle: Point, text: &str, _: &StyleAttr) {
        self.labels.extend((!text.is_empty()).then(|| (middle, text.into())));
    }

    fn draw_arrow(
        &mut self,
        path: &[(Point, Point)],
        _: bool,
        head: (bool, bool),
        look: &StyleAttr,
        _: Option<String>,
        _: &str,
    ) {
        self.arrows.push(PlacedArrow {
            path: path.into(),
            is_reversed: head.0,
            width: look.line_width as f64 / 100.0,
        });
    }

    fn draw_line(&mut self, _: Point, _: Point, _: &StyleAttr, _: Option<String>) {}

    fn draw_circle(&mut self, _: Point, _: Point, _: &StyleAttr, _: Option<String>) {}

    fn create_clip(&mut self, _: Point, _: Point, _: usize) -> ClipHandle {
        0
    }
}

/// The state from which this one is most often entered.
fn commonest_source(cards: &[StateCard], to: usize) -> usize {
    argmax(cards.iter().map(|card| {
        let way = card.moves.iter().find(|way| way.to == to);
        way.zip(card.mean_stay).map_or(0.0, |(way, stay)| card.share * way.share / stay)
    }))
}

fn lines(card: &StateCard) -> [String; 2] {
    [fitted(&card.title, LONGEST_TITLE), format!("{} · {}", percent(card.share), card.short_stay)]
}

impl Placement {
    fn new(cards: &[StateCard], orientation: Orientation) -> Self {
        let (mut graph, look) =
            (VisualGraph::new(orientation), StyleAttr { font_size: 9, ..StyleAttr::simple() });
        let halo = if orientation.is_top_to_bottom() {
            Point::new(HALO[1], HALO[0])
        } else {
            Point::new(HALO[0], HALO[1])
        };
        let node = |card: &StateCard| {
            let size = Point::new(
                lines(card).iter().map(|line| text_width(line)).fold(0.0, f64::max) + 14.0,
                BOX_HEIGHT,
            );
            let pos = Position::new(Point::zero(), size, Point::zero(), halo);
            graph.add_node(Element {
                pos,
                ..Element::create(ShapeKind::new_box(""), look.clone(), orientation, size)
            })
        };
        let nodes: Vec<_> = cards.iter().map(node).collect();
        // The likeliest moves come first, since those decide the order of the layers.
        for rank in 0..cards.iter().map(|card| card.moves.len()).max().unwrap_or(0) {
            let moves =
                cards.iter().enumerate().filter_map(|(from, card)| Some((from, card.moves.get(rank)?)));
            for (from, way) in moves.filter(|&(from, way)| {
                rank == 0 || way.share >= LEAST_MOVE || from == commonest_source(cards, way.to)
            }) {
                let text = if cards.len() <= MOST_LABELLED { percent(way.share) } else { String::new() };
                let look = StyleAttr { line_width: (60.0 + 200.0 * way.share) as usize, ..look.clone() };
                graph.add_edge(Arrow { text, look, ..Arrow::default() }, nodes[from], nodes[way.to]);
            }
        }
        let mut placement = Self::default();
        graph.do_it(false, false, false, &mut placement);
        // An arrow runs through the place of its label.
        for (middle, text) in &mut placement.labels {
            let is_down = orientation.is_top_to_bottom();
            *middle = middle.add(if is_down {
                Point::new(text_width(text) / 2.0 + 4.0, 0.0)
            } else {
                Point::new(0.0, -10.0)
            });
        }
        placement
    }

    /// Its top left corner, and its size.
    fn bounds(&self) -> [Point; 2] {
        let corners = self.boxes.iter().flat_map(|&[corner, size]| [corner, corner.add(size)]);
        let labels = self.labels.iter().flat_map(|(middle, text)| {
            [-0.5, 0.5].map(|side| middle.add(Point::new(text_width(text), 16.0).scale(side)))
        });
        let points =
            corners.chain(labels).chain(self.arrows.iter().flat_map(|arrow| &arrow.path).map(|pair| pair.1));
        let [low, high] =
            points.fold([Point::splat(f64::MAX), Point::splat(f64::MIN)], |[low, high], point| {
                [
                    Point::new(low.x.min(point.x), low.y.min(point.y)),
                    Point::new(high.x.max(point.x), high.y.max(point.y)),
                ]
            });
        [low.sub(Point::splat(4.0)), high.sub(low).add(Point::splat(8.0))]
    }

    /// How much it can be enlarged in so many pixels.
    fn scale_in(&self, width: f64, height: f64) -> f64 {
        let [_, size] = self.bounds();
        (width / size.x).min(height / size.y)
    }

    fn draw(&self, cards: &[StateCard], svg: &mut Svg) {
        for PlacedArrow { path, is_reversed, width } in &self.arrows {
            let (start, control) = path[0];
            svg.add(format_args!(
                r#"<g opacity="0.6"><path fill="none" stroke="{INK}" stroke-width="{width}" d="M{:.1} {:.1}"#,
                start.x, start.y
            ));
            svg.add(format_args!("C{:.1} {:.1} ", control.x, control.y));
            for (place, (control, point)) in path[1..].iter().enumerate() {
                svg.add(format_args!(
                    "{}{:.1} {:.1} {:.1} {:.1}",
                    if place > 0 { "S" } else { "" },
                    control.x,
                    control.y,
                    point.x,
                    point.y
                ));
            }
            let (from, tip) = if *is_reversed { (control, start) } else { path[path.len() - 1] };
            let along = tip.sub(from).scale((ARROW_HEAD + width) / tip.distance_to(from).max(1e-9));
            let [left, right] =
                [0.45, -0.45].map(|side| tip.sub(along).add(Point::new(-along.y, along.x).scale(side)));
            svg.add(format_args!(
                r#""/><path d="M{:.1} {:.1}L{:.1} {:.1}L{:.1} {:.1}Z"/></g>"#,
                tip.x, tip.y, left.x, left.y, right.x, right.y
            ));
        }
        self.labels.iter().for_each(|(middle, text)| svg.text([middle.x, middle.y], Anchor::Middle, text));
        for (card, [corner, size]) in cards.iter().zip(&self.boxes) {
            let (colour, middle, [title, facts]) = (card.colour, corner.add(size.scale(0.5)), lines(card));
            svg.add(format_args!(
                r#"<rect x="{:.1}" y="{:.1}" width="{:.1}" height="{:.1}" rx="7" fill="{colour}" fill-opacity="0.25" stroke="{colour}" stroke-width="2"/>"#,
                corner.x, corner.y, size.x, size.y
            ));
            svg.styled_text(
                [middle.x, middle.y - 0.65 * FONT_SIZE],
                Anchor::Middle,
                &title,
                r#" font-weight="600""#,
            );
            svg.text([middle.x, middle.y + 0.65 * FONT_SIZE], Anchor::Middle, &facts);
        }
    }
}

/// Its layers run across or down, whichever can be drawn larger. One state alone has no graph.
pub fn draw(cards: &[StateCard], options: &FigureOptions) -> Option<Drawing> {
    cards.get(1)?;
    let (width, height) = (Frame::width_of(options) - 24.0, options.height.unwrap_or(USUAL_HEIGHT));
    let [across, down] = [Orientation::LeftToRight, Orientation::TopToBottom]
        .map(|orientation| Placement::new(cards, orientation));
    let is_across = across.scale_in(width, height)
        >= down.scale_in(width, options.height.unwrap_or(2.0 * height)).min(0.85);
    let placement = if is_across { across } else { down };
    let [corner, size] = placement.bounds();
    let (title, plot_height) =
        ("Each state's share and mean stay, and where it leads", size.y * (width / size.x).min(1.0));
    let mut frame =
        Frame::new(options, Labels { title, x: None, y: None, plot_height, tick_width: 0.0, legend: &[] });
    let scale = placement.scale_in(frame.right - frame.left, frame.bottom - frame.top);
    let [x, y] =
        [frame.x(0.5) - scale * (corner.x + size.x / 2.0), frame.y(0.5) - scale * (corner.y + size.y / 2.0)];
    frame.svg.add(format_args!(r#"<g transform="translate({x:.1} {y:.1}) scale({scale:.3})">"#));
    placement.draw(cards, &mut frame.svg);
    frame.svg.0 += "</g>";
    let mut rows = Vec::new();
    for card in cards {
        rows.extend(
            card.moves
                .iter()
                .map(|way| (format!("{} to {}", card.title, cards[way.to].title), vec![way.share])),
        );
    }
    frame.numbers(
        &["Move", "Share of the times that the state ends"].map(String::from),
        &rows,
        percent,
        &|_, _| None,
    );
    Some(frame.finish())
}
