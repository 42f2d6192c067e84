//! A game's weights, and their file.
//!
//! The file begins with a line of text: `transfuge weights VERSION RULES CHECKSUM`. The rest is [`Body`] in postcard's
//! encoding, deflated. The checksum is the CRC-32 of that rest.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::layout::{Layout, PATTERNS};
use super::network::Network;
use rules::{Game, Kept};

const OPENING: &str = "transfuge weights";
const VERSION: &str = "1";
/// A stored number is so many times the real one.
pub const SCALE: f32 = 256.0;
/// Of the file, and of what it unpacks to.
pub const MOST_WEIGHTS_BYTES: usize = 32 << 20;

/// Why a file's weights are not used.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum WeightsError {
    #[error("they are damaged")]
    Damaged,
    #[error("they are for other rules")]
    OtherRules,
    #[error("they are from a later release")]
    Later,
    #[error("they are larger than the limit of {} MiB", MOST_WEIGHTS_BYTES >> 20)]
    TooLarge,
}

/// All that is learned, in logits.
#[derive(Clone, Serialize, Deserialize)]
pub struct Parameters<T> {
    /// Of each piece on each cell, and of each counter, to its owner.
    pub values: Vec<T>,
    /// By feature and hidden unit.
    pub inputs: Vec<T>,
    /// By head and hidden unit.
    pub outputs: Vec<T>,
    /// By head.
    pub biases: Vec<T>,
    /// By table and pattern.
    pub patterns: Vec<T>,
}

impl<T> Parameters<T> {
    pub fn sizes(layout: &Layout) -> [usize; 5] {
        [
            layout.piece_features() + layout.counters(),
            layout.features() * layout.units,
            layout.heads() * layout.units,
            layout.heads(),
            layout.shapes.len() * PATTERNS,
        ]
    }

    fn fit(&self, layout: &Layout) -> bool {
        [&self.values, &self.inputs, &self.outputs, &self.biases, &self.patterns].map(Vec::len) == Self::sizes(layout)
    }
}

#[derive(Serialize, Deserialize)]
struct Body {
    games: u64,
    is_proven: bool,
    layout: Layout,
    parameters: Parameters<i16>,
}

/// What training has made for one game's rules.
#[derive(Clone)]
pub struct Weights {
    /// Of self-play, in all the trainings that led to them.
    pub games: u64,
    /// They have beaten the engine as it was. Until then they are kept only for the next training to go on from.
    pub is_proven: bool,
    /// Empty until they are packed.
    pub checksum: String,
    pub(crate) network: Arc<Network>,
}

/// A file's first line, and the rest.
struct Header<'a> {
    version: &'a str,
    rules: &'a str,
    checksum: &'a str,
    body: &'a [u8],
}

impl<'a> Header<'a> {
    fn read(bytes: &'a [u8]) -> Option<Self> {
        let end = bytes.iter().position(|&byte| byte == b'\n')?;
        let mut words = str::from_utf8(&bytes[..end]).ok()?.strip_prefix(OPENING)?.split_whitespace();
        Some(Self { version: words.next()?, rules: words.next()?, checksum: words.next()?, body: &bytes[end + 1..] })
    }
}

fn checksum(body: &[u8]) -> String {
    format!("{:08x}", crc32fast::hash(body))
}

impl Weights {
    /// Those that the engine plays the game with.
    pub fn of(game: &Game) -> Option<Arc<Self>> {
        game.weights.get()
    }

    pub fn checksum_of(game: &Game) -> Option<String> {
        Self::of(game).map(|weights| weights.checksum.clone())
    }

    /// The same game, played with these weights or with none.
    pub fn lend(weights: Option<Self>, game: &Game) -> Arc<Game> {
        game.with_weights(weights.map_or_else(Kept::default, |weights| Kept::new(Arc::new(weights))))
    }

    /// The fingerprint in a file's first bytes.
    pub fn rules_in(bytes: &[u8]) -> Option<&str> {
        Some(Header::read(bytes)?.rules)
    }

    /// `rules` are the fingerprints that the game goes by.
    pub fn unpack(bytes: &[u8], game: &Game, rules: &[String]) -> Result<Self, WeightsError> {
        if bytes.len() > MOST_WEIGHTS_BYTES {
            return Err(WeightsError::TooLarge);
        }
        let header = Header::read(bytes).ok_or(WeightsError::Damaged)?;
        if header.version != VERSION {
            let is_later = header.version.parse::<u32>().is_ok_and(|version| version > 1);
            return Err(if is_later { WeightsError::Later } else { WeightsError::Damaged });
        } else if header.checksum != checksum(header.body) {
            return Err(WeightsError::Damaged);
        } else if !rules.iter().any(|known| known == header.rules) {
            return Err(WeightsError::OtherRules);
        }
        let unpacked = miniz_oxide::inflate::decompress_to_vec_with_limit(header.body, MOST_WEIGHTS_BYTES);
        let body: Body =
            unpacked.ok().and_then(|bytes| postcard::from_bytes(&bytes).ok()).ok_or(WeightsError::Damaged)?;
        if !(body.layout.fits(game) && body.parameters.fit(&body.layout)) {
            return Err(WeightsError::Damaged);
        }
        let network = Arc::new(Network::new(body.layout, body.parameters));
        Ok(Self { games: body.games, is_proven: body.is_proven, checksum: header.checksum.into(), network })
    }

    /// The bytes of their file, which give them their checksum.
    pub fn pack(&mut self, rules: &str) -> Vec<u8> {
        let (layout, parameters) = (self.network.layout.clone(), self.network.parameters().clone());
        let body = Body { games: self.games, is_proven: self.is_proven, layout, parameters };
        let body = postcard::to_stdvec(&body).expect("lists of numbers can be written");
        let body = miniz_oxide::deflate::compress_to_vec(&body, 6);
        self.checksum = checksum(&body);
        [format!("{OPENING} {VERSION} {rules} {}\n", self.checksum).as_bytes(), &body].concat()
    }
}
