//! Draws a plan, and then treats the picture as the world does.

use anyhow::Result;
use opencv::core::{self, CV_8UC3, CV_32SC1, Mat, Point, Point2d, Point2f, Scalar, Size, Vec3b, Vector};
use opencv::prelude::*;
use opencv::{imgcodecs, imgproc};

use super::plan::Plan;

opencv::opencv_branch_5! { use opencv::geometry::get_perspective_transform_def; }
opencv::not_opencv_branch_5! { use opencv::imgproc::get_perspective_transform_def; }

/// Blue, green and red.
pub type Bgr = [u8; 3];

#[derive(Clone, Copy)]
pub struct Style {
    /// Pixels a cell.
    pub cell: i32,
    /// The width of a wall in pixels.
    pub wall: i32,
    /// Pixels between the maze and the edge of the paper.
    pub margin: i32,
    pub paper: Bgr,
    pub ink: Bgr,
}

impl Style {
    pub const PRINT: Self = Self { cell: 22, wall: 3, margin: 60, paper: [255; 3], ink: [0; 3] };
}

/// A picture of a plan.
pub struct Sketch {
    pub image: Mat,
    /// One more than the cell under each pixel of the flat page; 0 outside the maze.
    pub cells: Mat,
    /// The perspective that takes the picture back to the flat page.
    pub unwarp: Mat,
    style: Style,
    /// The point of the plan at the top left of the maze.
    origin: Point2d,
}

fn scalar(colour: Bgr) -> Scalar {
    Scalar::new(colour[0].into(), colour[1].into(), colour[2].into(), 0.0)
}

impl Sketch {
    pub fn new(plan: &Plan, style: Style) -> Result<Self> {
        let corners = plan.cells.iter().flatten();
        let extreme = |pick: fn(f64, f64) -> f64| {
            corners.clone().copied().reduce(|a, b| Point2d::new(pick(a.x, b.x), pick(a.y, b.y))).unwrap()
        };
        let unwarp = Mat::eye(3, 3, core::CV_64F)?.to_mat()?;
        let mut sketch =
            Self { image: Mat::default(), cells: Mat::default(), unwarp, style, origin: extreme(f64::min) };
        let far = sketch.place(extreme(f64::max));
        let size = Size::new(far.x + style.margin + 1, far.y + style.margin + 1);
        sketch.image = Mat::new_size_with_default(size, CV_8UC3, scalar(style.paper))?;
        sketch.cells = Mat::new_size_with_default(size, CV_32SC1, Scalar::default())?;
        for (number, outline) in (1..).zip(&plan.cells) {
            let outline: Vector<Point> = outline.iter().map(|&corner| sketch.place(corner)).collect();
            imgproc::fill_poly_def(&mut sketch.cells, &outline, Scalar::all(f64::from(number)))?;
        }
        for side in plan.walls() {
            sketch.stroke(side, style.ink, style.wall)?;
        }
        Ok(sketch)
    }

    /// The pixel at a point of the plan, until the picture is warped.
    pub fn place(&self, point: Point2d) -> Point {
        let scaled = (point - self.origin) * f64::from(self.style.cell);
        Point::new(scaled.x.round() as i32 + self.style.margin, scaled.y.round() as i32 + self.style.margin)
    }

    pub fn stroke(&mut self, side: [Point2d; 2], colour: Bgr, width: i32) -> Result<()> {
        let [from, to] = side.map(|point| self.place(point));
        Ok(imgproc::line(&mut self.image, from, to, scalar(colour), width, imgproc::LINE_AA, 0)?)
    }

    pub fn marked(mut self, point: Point2d, colour: Bgr) -> Result<Self> {
        self.stroke([point; 2], colour, self.style.cell / 2)?;
        Ok(self)
    }

    /// Writes `text` in the top margin, and rules a frame around the page.
    pub fn captioned(mut self, text: &str) -> Result<Self> {
        let Style { margin, ink, .. } = self.style;
        let (font, scale) = (imgproc::FONT_HERSHEY_DUPLEX, f64::from(margin) / 100.0);
        let corner = Point::new(margin, margin * 2 / 3);
        imgproc::put_text(&mut self.image, text, corner, font, scale, scalar(ink), 1, imgproc::LINE_AA, false)?;
        let (inset, size) = (margin / 5, self.image.size()?);
        let frame = core::Rect::new(inset, inset, size.width - 2 * inset, size.height - 2 * inset);
        imgproc::rectangle(&mut self.image, frame, scalar(ink), 2, imgproc::LINE_8, 0)?;
        Ok(self)
    }

    /// Lays the page on a `desk`, and looks at it from one side.
    pub fn warped(mut self, desk: Bgr) -> Result<Self> {
        let page = self.image.size()?;
        let corners = |shares: [(f32, f32); 4]| -> Vector<Point2f> {
            shares.map(|(x, y)| Point2f::new(x * page.width as f32, y * page.height as f32)).into_iter().collect()
        };
        let flat = corners([(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)]);
        let warp =
            get_perspective_transform_def(&flat, &corners([(0.17, 0.05), (1.14, 0.11), (1.15, 1.16), (0.04, 1.08)]))?;
        let size = Size::new(page.width * 6 / 5, page.height * 6 / 5);
        let seen = |layer: &Mat| -> Result<Mat> {
            let mut seen = Mat::default();
            imgproc::warp_perspective_def(layer, &mut seen, &warp, size)?;
            Ok(seen)
        };
        // The warp leaves black around the page, so the desk's colour is taken out first and put back after.
        let (mut relative, mut on_desk) = (Mat::default(), Mat::default());
        core::subtract(&self.image, &scalar(desk), &mut relative, &core::no_array(), core::CV_32F)?;
        core::add(&seen(&relative)?, &scalar(desk), &mut on_desk, &core::no_array(), core::CV_8U)?;
        self.image = on_desk;
        core::invert_def(&warp, &mut self.unwarp)?;
        Ok(self)
    }

    /// Dims the picture towards the right, throws a shadow across its foot, and adds a sensor's noise.
    pub fn shaded(mut self) -> Result<Self> {
        let Size { width, height } = self.image.size()?;
        let mut random = fastrand::Rng::with_seed(1);
        for (index, pixel) in (0..).zip(self.image.data_typed_mut::<Vec3b>()?) {
            let (x, y) = (f64::from(index % width) / f64::from(width), f64::from(index / width) / f64::from(height));
            let shadow = 1.0 - 0.35 / (1.0 + (40.0 * (0.85 - y - 0.4 * x)).exp());
            let (light, noise) = ((0.9 - 0.2 * x) * shadow, 6.0 * random.f64());
            pixel.0 = pixel.0.map(|channel| (f64::from(channel) * light + 12.0 + noise) as u8);
        }
        Ok(self)
    }

    pub fn compressed(mut self, quality: i32) -> Result<Self> {
        let mut jpeg = Vector::new();
        let settings = Vector::from_slice(&[imgcodecs::IMWRITE_JPEG_QUALITY, quality]);
        imgcodecs::imencode(".jpg", &self.image, &mut jpeg, &settings)?;
        self.image = imgcodecs::imdecode(&jpeg, imgcodecs::IMREAD_COLOR)?;
        Ok(self)
    }
}
