//! Small pictures, drawn with a pen so that they are sharp at any size.

use dungeon::{Action, Colour};
use eframe::egui::{Color32, Mesh, Painter, Pos2, Shape, Stroke, Vec2, vec2};

use super::theme::{BLUE, FIRE, GOLD, GREEN, MUTED, NIGHT, RED, TEXT};

/// Draws round an origin, in units of `scale` points. Down is positive.
#[derive(Clone, Copy)]
pub struct Pen<'a> {
    pub painter: &'a Painter,
    pub origin: Pos2,
    pub scale: f32,
}

impl Pen<'_> {
    pub fn at(self, [x, y]: [f32; 2]) -> Pos2 {
        self.origin + vec2(x, y) * self.scale
    }

    /// A convex shape.
    pub fn shape(self, corners: &[[f32; 2]], fill: Color32) {
        self.painter.add(Shape::convex_polygon(corners.iter().map(|&at| self.at(at)).collect(), fill, Stroke::NONE));
    }

    pub fn disc(self, at: [f32; 2], radius: f32, fill: Color32) {
        self.painter.circle_filled(self.at(at), radius * self.scale, fill);
    }

    pub fn ring(self, at: [f32; 2], radius: f32, width: f32, colour: Color32) {
        self.painter.circle_stroke(self.at(at), radius * self.scale, Stroke::new(width * self.scale, colour));
    }

    pub fn line(self, points: &[[f32; 2]], width: f32, colour: Color32) {
        self.painter.line(points.iter().map(|&at| self.at(at)).collect(), Stroke::new(width * self.scale, colour));
    }

    /// Light that fades to nothing at `radius`.
    pub fn glow(self, at: [f32; 2], radius: f32, colour: Color32) {
        const SPOKES: u32 = 28;
        let mut mesh = Mesh::default();
        mesh.colored_vertex(self.at(at), colour);
        for spoke in 0..SPOKES {
            let out = Vec2::angled(std::f32::consts::TAU * spoke as f32 / SPOKES as f32) * radius * self.scale;
            mesh.colored_vertex(self.at(at) + out, Color32::TRANSPARENT);
            mesh.add_triangle(0, spoke + 1, (spoke + 1) % SPOKES + 1);
        }
        self.painter.add(mesh);
    }

    pub fn flame(self, [x, y]: [f32; 2], size: f32) {
        for (size, drop, colour) in [(size, 0.0, FIRE), (size * 0.5, size * 0.2, GOLD)] {
            let y = y + drop;
            self.disc([x, y], size, colour);
            self.shape(
                &[
                    [x - size * 0.9, y - size * 0.4],
                    [x + size * 0.2, y - size * 2.2],
                    [x + size * 0.92, y - size * 0.35],
                ],
                colour,
            );
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Icon {
    Action(Action),
    /// Each colour has its own shape.
    Colour(Colour),
    Play,
    Pause,
    Stop,
    Plus,
    Cross,
    Tick,
    Up,
    Down,
    Back,
    Undo,
    Redo,
    Pin,
    /// Drawn by the player.
    Pencil,
    /// Learned.
    Spark,
    Lock,
    Warning,
}

pub fn hue(colour: Colour) -> Color32 {
    match colour {
        Colour::Plain => Color32::from_rgb(118, 112, 132),
        Colour::Blue => Color32::from_rgb(58, 122, 255),
        Colour::Red => Color32::from_rgb(226, 66, 58),
        Colour::Green => Color32::from_rgb(62, 190, 96),
        Colour::White => Color32::WHITE,
    }
}

pub fn emblem(pen: Pen<'_>, colour: Colour, ink: Color32) {
    match colour {
        Colour::Plain => pen.line(&[[-0.7, 0.0], [0.7, 0.0]], 0.36, ink),
        Colour::Blue => pen.disc([0.0, 0.0], 0.72, ink),
        Colour::Red => pen.shape(&[[0.0, -0.85], [0.85, 0.7], [-0.85, 0.7]], ink),
        Colour::Green => pen.shape(&[[-0.65, -0.65], [0.65, -0.65], [0.65, 0.65], [-0.65, 0.65]], ink),
        Colour::White => pen.shape(&[[0.0, -1.0], [0.7, 0.0], [0.0, 1.0], [-0.7, 0.0]], ink),
    }
}

impl Icon {
    /// `ink` is for the icons that have no colours of their own.
    pub fn paint(self, painter: &Painter, origin: Pos2, radius: f32, ink: Color32) {
        let pen = Pen { painter, origin, scale: radius };
        let stroke = |points: &[[f32; 2]]| pen.line(points, 0.24, ink);
        match self {
            Self::Action(action) => ability(pen, action),
            Self::Colour(colour) => emblem(pen, colour, hue(colour).lerp_to_gamma(TEXT, 0.15)),
            Self::Play => pen.shape(&[[-0.55, -0.75], [0.8, 0.0], [-0.55, 0.75]], ink),
            Self::Pause => [-0.38, 0.38].into_iter().for_each(|x| pen.line(&[[x, -0.7], [x, 0.7]], 0.42, ink)),
            Self::Stop => emblem(pen, Colour::Green, ink),
            Self::Plus => [[[-0.7, 0.0], [0.7, 0.0]], [[0.0, -0.7], [0.0, 0.7]]].iter().for_each(|arm| stroke(arm)),
            Self::Cross => [0.55, -0.55].into_iter().for_each(|x| stroke(&[[x, -0.55], [-x, 0.55]])),
            Self::Tick => stroke(&[[-0.7, 0.0], [-0.2, 0.55], [0.75, -0.55]]),
            Self::Up => stroke(&[[-0.65, 0.35], [0.0, -0.35], [0.65, 0.35]]),
            Self::Down => stroke(&[[-0.65, -0.35], [0.0, 0.35], [0.65, -0.35]]),
            Self::Back => stroke(&[[0.3, -0.65], [-0.35, 0.0], [0.3, 0.65]]),
            Self::Undo | Self::Redo => {
                let way = if matches!(self, Self::Undo) { 1.0 } else { -1.0 };
                let bend =
                    [[-0.3, -0.35], [0.35, -0.35], [0.7, -0.15], [0.8, 0.2], [0.65, 0.55], [0.3, 0.7], [-0.2, 0.7]];
                stroke(&bend.map(|[x, y]| [x * way, y]));
                pen.shape(&[[-0.95 * way, -0.35], [-0.25 * way, -0.85], [-0.25 * way, 0.15]], ink);
            }
            Self::Pin => {
                pen.ring([0.0, -0.3], 0.28, 0.3, ink);
                pen.shape(&[[-0.48, 0.02], [0.48, 0.02], [0.0, 0.95]], ink);
            }
            Self::Pencil => {
                pen.line(&[[-0.32, 0.32], [0.68, -0.68]], 0.52, ink);
                pen.shape(&[[-0.85, 0.85], [-0.6, 0.22], [-0.22, 0.6]], ink);
            }
            Self::Spark => {
                pen.shape(&[[0.0, -1.0], [0.3, 0.0], [0.0, 1.0], [-0.3, 0.0]], ink);
                pen.shape(&[[-1.0, 0.0], [0.0, -0.3], [1.0, 0.0], [0.0, 0.3]], ink);
            }
            Self::Lock => {
                pen.ring([0.0, -0.35], 0.3, 0.2, ink);
                pen.shape(&[[-0.7, -0.2], [0.7, -0.2], [0.7, 0.85], [-0.7, 0.85]], ink);
            }
            Self::Warning => {
                pen.shape(&[[0.0, -0.95], [1.0, 0.8], [-1.0, 0.8]], ink);
                pen.line(&[[0.0, -0.35], [0.0, 0.25]], 0.22, NIGHT);
                pen.disc([0.0, 0.52], 0.13, NIGHT);
            }
        }
    }
}

/// The colour of an action's cast bar and effects.
pub fn tint(action: Action) -> Color32 {
    match action {
        Action::Move => BLUE,
        Action::Taunt => RED,
        Action::Sword | Action::Buff => MUTED,
        Action::Heal | Action::HealOverTime => GREEN,
        Action::Fireball | Action::Rain => FIRE,
    }
}

fn ability(pen: Pen<'_>, action: Action) {
    let ink = tint(action);
    match action {
        Action::Move => {
            [-0.7, 0.05].into_iter().for_each(|x| pen.line(&[[x, -0.65], [x + 0.6, 0.0], [x, 0.65]], 0.28, ink))
        }
        Action::Taunt => {
            pen.shape(&[[-0.95, -0.25], [0.25, -0.8], [0.25, 0.8], [-0.95, 0.25]], ink);
            [-0.5, 0.0, 0.5].into_iter().for_each(|y| pen.line(&[[0.5, y * 0.7], [1.0, y * 1.2]], 0.18, ink));
        }
        Action::Sword | Action::Buff => {
            pen.shape(&[[0.95, -0.95], [0.82, -0.45], [-0.25, 0.55], [-0.55, 0.25], [0.45, -0.82]], TEXT);
            pen.line(&[[-0.8, 0.0], [0.0, 0.8]], 0.24, GOLD);
            pen.line(&[[-0.4, 0.4], [-0.9, 0.9]], 0.26, GOLD);
        }
        Action::Heal | Action::HealOverTime => {
            let arm = if action == Action::Heal { 0.85 } else { 0.5 };
            pen.line(&[[-arm, 0.0], [arm, 0.0]], arm * 0.62, ink);
            pen.line(&[[0.0, -arm], [0.0, arm]], arm * 0.62, ink);
            if action == Action::HealOverTime {
                pen.ring([0.0, 0.0], 0.82, 0.16, ink);
            }
        }
        Action::Fireball => pen.flame([0.0, 0.36], 0.62),
        Action::Rain => [[-0.62, 0.05], [0.62, -0.2], [0.0, 0.66]].into_iter().for_each(|at| pen.flame(at, 0.34)),
    }
}
