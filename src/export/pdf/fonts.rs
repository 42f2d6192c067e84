//! The fonts of a PDF: the window's, and the system's for the letters that it lacks.

use std::collections::BTreeMap;

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Filter, Name, Pdf, Rect, Ref, Str};
use resvg::usvg::fontdb;
use skrifa::instance::{LocationRef, Size};
use skrifa::raw::TableProvider;
use skrifa::{FontRef, MetadataProvider};
use subsetter::GlyphRemapper;

use super::compressed;
use files::Diagnostic;

/// PDF measures glyphs in thousandths of their size.
const UNITS: f32 = 1000.0;
const IDENTITY: SystemInfo = SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

#[derive(Clone, Copy)]
pub struct Glyph {
    pub font: usize,
    /// Among those that the file embeds.
    pub number: u16,
    /// As a share of the size.
    pub advance: f32,
}

struct Font {
    data: Vec<u8>,
    index: u32,
    used: GlyphRemapper,
}

fn glyph_in(data: &[u8], index: u32, letter: char) -> Option<(u16, f32)> {
    let font = FontRef::from_index(data, index).ok().filter(|font| font.glyf().is_ok() || font.cff().is_ok())?;
    let glyph = font.charmap().map(letter)?;
    let advance = font.glyph_metrics(Size::new(UNITS), LocationRef::default()).advance_width(glyph)?;
    Some((glyph.to_u32().try_into().ok()?, advance / UNITS))
}

/// Six capitals that tell one subset from another, also when files are joined.
fn subset_tag(subset: &[u8]) -> String {
    let checksum = crc32fast::hash(subset);
    (0..6).map(|place| char::from(b'A' + (checksum / 26u32.pow(place) % 26) as u8)).collect()
}

pub struct Fonts {
    fonts: Vec<Font>,
    glyphs: BTreeMap<char, Glyph>,
    /// Listed only once a letter needs them.
    system: Option<fontdb::Database>,
}

impl Fonts {
    pub fn new() -> Self {
        let own = Font { data: epaint_default_fonts::UBUNTU_LIGHT.to_vec(), index: 0, used: GlyphRemapper::new() };
        Self { fonts: vec![own], glyphs: BTreeMap::new(), system: None }
    }

    fn add_font_with(&mut self, letter: char) {
        let system = self.system.get_or_insert_with(|| {
            let mut system = fontdb::Database::new();
            system.load_system_fonts();
            system
        });
        let take = |data: &[u8], index| {
            glyph_in(data, index, letter).map(|_| Font { data: data.to_vec(), index, used: GlyphRemapper::new() })
        };
        self.fonts.extend(system.faces().find_map(|face| system.with_face_data(face.id, take)?));
    }

    fn find(&mut self, letter: char) -> Option<Glyph> {
        self.fonts.iter_mut().enumerate().find_map(|(place, font)| {
            let (glyph, advance) = glyph_in(&font.data, font.index, letter)?;
            Some(Glyph { font: place, number: font.used.remap(glyph), advance })
        })
    }

    /// A letter that no font has becomes a box.
    pub fn glyph(&mut self, letter: char) -> Glyph {
        let letter = if letter.is_control() { ' ' } else { letter };
        if let Some(&glyph) = self.glyphs.get(&letter) {
            return glyph;
        }
        if self.find(letter).is_none() {
            self.add_font_with(letter);
        }
        let glyph = self.find(letter).unwrap_or(Glyph { font: 0, number: 0, advance: 0.5 });
        self.glyphs.insert(letter, glyph);
        glyph
    }

    pub fn width(&mut self, text: &str, size: f32) -> f32 {
        size * text.chars().map(|letter| self.glyph(letter).advance).sum::<f32>()
    }

    /// Returns each font's object.
    pub fn embed(&self, pdf: &mut Pdf, next: &mut Ref) -> Result<Vec<Ref>, Diagnostic> {
        (0..self.fonts.len()).map(|place| self.embed_one(place, pdf, [(); 5].map(|()| next.bump()))).collect()
    }

    fn embed_one(
        &self,
        place: usize,
        pdf: &mut Pdf,
        [whole, glyphs, descriptor, letters, file]: [Ref; 5],
    ) -> Result<Ref, Diagnostic> {
        let font = &self.fonts[place];
        let failed =
            |error: &dyn std::fmt::Display| Diagnostic::new(format_args!("a font cannot be embedded: {error}"));
        let subset = subsetter::subset(&font.data, font.index, &font.used).map_err(|error| failed(&error))?;
        let face = FontRef::from_index(&font.data, font.index).map_err(|error| failed(&error))?;
        let (is_cff, metrics) = (face.glyf().is_err(), face.metrics(Size::new(UNITS), LocationRef::default()));
        let name = format!("{}+Font{place}", subset_tag(&subset));
        let name = Name(name.as_bytes());
        let used = || self.glyphs.iter().filter(|(_, glyph)| glyph.font == place && glyph.number > 0);

        pdf.type0_font(whole)
            .base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(glyphs)
            .to_unicode(letters);
        let mut cid = pdf.cid_font(glyphs);
        cid.subtype(if is_cff { CidFontType::Type0 } else { CidFontType::Type2 });
        cid.base_font(name).system_info(IDENTITY).font_descriptor(descriptor).default_width(UNITS / 2.0);
        if !is_cff {
            cid.cid_to_gid_map_predefined(Name(b"Identity"));
        }
        let mut widths = cid.widths();
        for (_, glyph) in used() {
            widths.same(glyph.number, glyph.number, UNITS * glyph.advance);
        }
        drop(widths);
        drop(cid);

        let mut about = pdf.font_descriptor(descriptor);
        about
            .name(name)
            .flags(FontFlags::SYMBOLIC)
            .bbox(Rect::new(0.0, metrics.descent, UNITS, metrics.ascent))
            .italic_angle(0.0);
        about
            .ascent(metrics.ascent)
            .descent(metrics.descent)
            .cap_height(metrics.cap_height.unwrap_or(metrics.ascent))
            .stem_v(80.0);
        if is_cff {
            about.font_file3(file)
        } else {
            about.font_file2(file)
        };
        drop(about);

        let mut cmap = UnicodeCmap::<u16>::new(Name(b"Letters"), IDENTITY);
        used().for_each(|(&letter, glyph)| cmap.pair(glyph.number, letter));
        pdf.cmap(letters, &cmap.finish());
        let data = compressed(&subset);
        let mut stream = pdf.stream(file, &data);
        stream.filter(Filter::FlateDecode);
        if is_cff {
            stream.pair(Name(b"Subtype"), Name(b"OpenType"));
        } else {
            stream.pair(Name(b"Length1"), subset.len() as i32);
        }
        Ok(whole)
    }
}
