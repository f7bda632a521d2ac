//! The cavern from above: its floor, its obstacles and what they hide.

use dungeon::{Obstacle, ObstacleKind, Point, Rules};
use eframe::egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Ui, Vec2, pos2, vec2};

use super::icons::Pen;
use super::theme::{BLUE, FIRE, NIGHT, TEAL, TEXT};

/// The real game, the simulation and the drawing board never look alike.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Look {
    Real,
    Simulated,
    Board,
}

pub struct Arena<'a> {
    pub painter: Painter,
    pub rules: &'a Rules,
    /// The walkable part.
    pub floor: Rect,
    /// Points to a metre.
    pub scale: f32,
    look: Look,
}

/// A fixed number from 0 to 1 for each whole one.
pub fn noise(seed: u32) -> f32 {
    let mixed = (seed ^ 0x9e37_79b9).wrapping_mul(0x85eb_ca6b);
    ((mixed ^ mixed >> 15).wrapping_mul(0xc2b2_ae35) >> 16) as f32 / 65_535.0
}

impl<'a> Arena<'a> {
    /// Paints the walls and the floor.
    pub fn new(ui: &Ui, rect: Rect, rules: &'a Rules, look: Look) -> Self {
        let arena = Self::unpainted(ui, rect, rules, look);
        let (stone, edge) = (arena.stone(), [Color32::from_rgb(96, 82, 92), TEAL, BLUE][look as usize]);
        let edge = Stroke::new(1.5, edge.gamma_multiply(0.7));
        arena.painter.rect(rect, 10.0, stone.lerp_to_gamma(NIGHT, 0.55), edge, StrokeKind::Inside);
        if look == Look::Board {
            arena.grid()
        } else {
            arena.flagstones()
        }
        arena
    }

    /// For finding places in one that is on screen already.
    pub fn unpainted(ui: &Ui, rect: Rect, rules: &'a Rules, look: Look) -> Self {
        let (size, inner) = (rules.arena().size(), rect.shrink(rect.width() * 0.02));
        let scale = (inner.size() / vec2(size.x, size.y)).min_elem();
        let floor = Rect::from_center_size(rect.center(), vec2(size.x, size.y) * scale);
        Self { painter: ui.painter().with_clip_rect(rect), rules, floor, scale, look }
    }

    fn stone(&self) -> Color32 {
        let [red, green, blue] = [[60, 53, 64], [32, 62, 70], [25, 41, 74]][self.look as usize];
        Color32::from_rgb(red, green, blue)
    }

    fn grid(&self) {
        self.painter.rect_filled(self.floor, 2.0, self.stone());
        for step in 0..=(self.floor.size().max_elem() / self.scale / 2.0).round() as u32 {
            let stroke = Stroke::new(1.0, BLUE.gamma_multiply(if step % 5 == 0 { 0.22 } else { 0.08 }));
            let along = step as f32 * 2.0 * self.scale;
            self.painter.vline(self.floor.left() + along, self.floor.y_range(), stroke);
            self.painter.hline(self.floor.x_range(), self.floor.bottom() - along, stroke);
        }
    }

    fn flagstones(&self) {
        const ROWS: u32 = 14;
        let (slab, stone) = (self.floor.size() / vec2(10.0, ROWS as f32), self.stone());
        self.painter.rect_filled(self.floor, 2.0, stone.lerp_to_gamma(NIGHT, 0.4));
        for (row, column) in (0..ROWS).flat_map(|row| (0..11).map(move |column| (row, column))) {
            let corner = self.floor.min + vec2(column as f32 - (row % 2) as f32 / 2.0, row as f32) * slab;
            let rect = Rect::from_min_size(corner, slab).intersect(self.floor).shrink(slab.y * 0.025);
            let gloom =
                0.2 * noise(row * 11 + column) + 0.5 * rect.center().distance(self.floor.center()) / self.floor.width();
            if rect.is_positive() {
                self.painter.rect_filled(rect, 3.0, stone.lerp_to_gamma(NIGHT, gloom * 0.7));
            }
        }
        for (x, y) in
            [(0.0, 0.25), (0.0, 0.75), (1.0, 0.25), (1.0, 0.75)].into_iter().filter(|_| self.look == Look::Real)
        {
            let torch = Pen { painter: &self.painter, origin: self.floor.lerp_inside(vec2(x, y)), scale: self.scale };
            torch.glow([0.0, 0.0], 9.0, FIRE.gamma_multiply(0.17));
            torch.line(&[[0.0, 0.2], [0.0, 1.1]], 0.3, NIGHT);
            torch.flame([0.0, 0.0], 0.38);
        }
    }

    pub fn screen(&self, at: Point) -> Pos2 {
        pos2(self.floor.left() + at.x * self.scale, self.floor.bottom() - at.y * self.scale)
    }

    /// The nearest place to stand, to a tenth of a metre.
    pub fn place(&self, at: Pos2) -> Point {
        let metres = |points: f32| (points / self.scale * 10.0).round() / 10.0;
        self.rules.arena().snap(Point::new(metres(at.x - self.floor.left()), metres(self.floor.bottom() - at.y)))
    }

    /// A pen at the scale of a figure.
    pub fn pen(&self, origin: Pos2, stature: f32) -> Pen<'_> {
        Pen { painter: &self.painter, origin, scale: self.floor.width() * 0.03 * stature }
    }

    fn block(&self, obstacle: &Obstacle) -> Rect {
        Rect::from_center_size(self.screen(obstacle.centre), Vec2::splat(2.0 * obstacle.half_width * self.scale))
    }

    /// Darkens what cannot be seen from a place.
    pub fn shadows(&self, eye: Pos2, darkness: f32) {
        let painter = self.painter.with_clip_rect(self.floor);
        for block in self.rules.arena().obstacles().iter().map(|obstacle| self.block(obstacle)) {
            let ahead = (block.center() - eye).normalized();
            let bearing = |corner: &Pos2| {
                (*corner - eye).normalized().dot(ahead.rot90()).atan2((*corner - eye).normalized().dot(ahead))
            };
            let mut corners = [block.left_top(), block.right_top(), block.right_bottom(), block.left_bottom()];
            corners.sort_by(|a, b| bearing(a).total_cmp(&bearing(b)));
            let far = 3.0 * self.floor.width();
            let beyond = |corner: Pos2| eye + (corner - eye).normalized() * far;
            let outline = vec![corners[0], beyond(corners[0]), eye + ahead * far, beyond(corners[3]), corners[3]];
            painter.add(Shape::convex_polygon(
                outline,
                Color32::from_rgb(6, 5, 12).gamma_multiply(darkness),
                Stroke::NONE,
            ));
        }
    }

    pub fn obstacles(&self) {
        let lit = |share: f32| self.stone().lerp_to_gamma(TEXT, share);
        for obstacle in self.rules.arena().obstacles() {
            let block = self.block(obstacle);
            self.painter.rect_filled(block.expand(self.scale * 0.15), 3.0, NIGHT.gamma_multiply(0.7));
            let pen = Pen { painter: &self.painter, origin: block.center(), scale: block.width() / 2.0 };
            let top = if obstacle.kind == ObstacleKind::Pyramid { 0.12 } else { 0.68 };
            for ([x, y], light) in [([0.0, -1.0], 0.42), ([-1.0, 0.0], 0.3), ([1.0, 0.0], 0.14), ([0.0, 1.0], 0.07)] {
                let (one, other) = ([x - y, y + x], [x + y, y - x]);
                pen.shape(&[one, other, other.map(|axis| axis * top), one.map(|axis| axis * top)], lit(light));
            }
            self.painter.rect_filled(block.scale_from_center(top), 0.0, lit(0.5));
            if obstacle.kind == ObstacleKind::Pyramid {
                for step in [0.4, 0.7] {
                    let stroke = Stroke::new(1.0, NIGHT.gamma_multiply(0.35));
                    self.painter.rect_stroke(block.scale_from_center(step), 0.0, stroke, StrokeKind::Middle);
                }
            } else {
                pen.ring([0.0, 0.0], 0.36, 0.1, lit(0.28));
            }
        }
    }

    /// An arrow that keeps `clear` points away from both ends. Returns its tip.
    pub fn arrow(&self, from: Pos2, to: Pos2, clear: [f32; 2], stroke: Stroke, dashed: bool) -> Pos2 {
        let (way, head) = ((to - from).normalized(), 4.0 + 2.6 * stroke.width);
        let (tail, tip) = (from + way * clear[0], to - way * clear[1]);
        if (tip - tail).dot(way) > head {
            let shaft = [tail, tip - way * head];
            if dashed {
                self.painter.extend(Shape::dashed_line(&shaft, stroke, 6.0, 5.0));
            } else {
                self.painter.line_segment(shaft, stroke);
            }
            let wing = way.rot90() * head * 0.55;
            self.painter.add(Shape::convex_polygon(
                vec![tip, shaft[1] + wing, shaft[1] - wing],
                stroke.color,
                Stroke::NONE,
            ));
        }
        tip
    }

    pub fn dashed_ring(&self, centre: Pos2, radius: f32, stroke: Stroke) {
        let round: Vec<Pos2> =
            (0..=48).map(|step| centre + Vec2::angled(step as f32 * std::f32::consts::TAU / 48.0) * radius).collect();
        self.painter.extend(Shape::dashed_line(&round, stroke, 5.0, 4.0));
    }
}
