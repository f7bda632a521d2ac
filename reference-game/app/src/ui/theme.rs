//! The palette and the screen's layout.

use eframe::egui::{self, Color32, Context, Rect, Stroke, Theme, Vec2, pos2, vec2};

/// The window that screens are laid out for. A larger one shows the same, magnified.
pub const DESIGN_SIZE: Vec2 = vec2(1280.0, 720.0);

pub const NIGHT: Color32 = Color32::from_rgb(15, 13, 23);
pub const PANEL: Color32 = Color32::from_rgb(27, 24, 39);
pub const CARD: Color32 = Color32::from_rgb(39, 35, 55);
pub const RAISED: Color32 = Color32::from_rgb(55, 50, 77);
pub const LINE: Color32 = Color32::from_rgb(72, 66, 98);
pub const TEXT: Color32 = Color32::from_rgb(244, 238, 226);
pub const MUTED: Color32 = Color32::from_rgb(178, 171, 197);
/// Whatever is the player's: hints, and the next thing to press.
pub const GOLD: Color32 = Color32::from_rgb(244, 189, 82);
/// Whatever is the learner's: learned SAPs, and the simulation.
pub const TEAL: Color32 = Color32::from_rgb(84, 214, 200);
pub const BLUE: Color32 = Color32::from_rgb(96, 170, 255);
pub const RED: Color32 = Color32::from_rgb(243, 108, 96);
pub const GREEN: Color32 = Color32::from_rgb(122, 216, 138);
pub const FIRE: Color32 = Color32::from_rgb(255, 142, 54);

pub const GAP: f32 = 12.0;
const BAR: f32 = 56.0;

pub fn install(context: &Context) {
    context.set_theme(Theme::Dark);
    context.options_mut(|options| options.zoom_with_keyboard = false);
    context.all_styles_mut(|style| {
        let visuals = &mut style.visuals;
        (visuals.window_fill, visuals.window_stroke) = (CARD, Stroke::new(1.0, LINE));
        (visuals.override_text_color, visuals.extreme_bg_color) = (Some(TEXT), NIGHT);
        visuals.widgets.inactive.weak_bg_fill = NIGHT;
        visuals.widgets.inactive.bg_fill = LINE;
        style.spacing.scroll = egui::style::ScrollStyle { bar_width: 5.0, ..egui::style::ScrollStyle::solid() };
        style.text_styles.values_mut().for_each(|font| font.size = 14.0);
    });
}

/// Zooms so that the window is at least [`DESIGN_SIZE`].
pub fn fit(context: &Context) {
    let zoom = context.zoom_factor() * (context.content_rect().size() / DESIGN_SIZE).min_elem();
    if zoom > 0.1 && (zoom - context.zoom_factor()).abs() > 0.005 {
        context.set_zoom_factor(zoom);
    }
}

/// The places that every screen shares.
#[derive(Clone, Copy)]
pub struct Layout {
    pub whole: Rect,
    pub top: Rect,
    pub left: Rect,
    pub arena: Rect,
    /// Below the arena.
    pub strip: Rect,
    pub right: Rect,
}

impl Layout {
    pub fn new(window: Rect) -> Self {
        let whole = Rect::from_center_size(window.center(), DESIGN_SIZE);
        let top = Rect::from_min_size(whole.min, vec2(whole.width(), BAR)).shrink2(vec2(GAP, 9.0));
        let body = Rect::from_min_max(whole.min + vec2(GAP, BAR), whole.max - Vec2::splat(GAP));
        let side = body.height() - BAR - GAP;
        let arena = Rect::from_min_size(pos2(body.center().x - side / 2.0, body.top()), Vec2::splat(side));
        Self {
            whole,
            top,
            left: body.with_max_x(arena.left() - GAP),
            arena,
            strip: Rect::from_x_y_ranges(arena.x_range(), body.bottom() - BAR..=body.bottom()),
            right: body.with_min_x(arena.right() + GAP),
        }
    }
}
