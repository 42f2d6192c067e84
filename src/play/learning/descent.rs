//! Gradient descent on the cross-entropy between what the weights foretell and what self-play found.

use multiversion::multiversion;

use super::lanes::{Aligned, BLOCK};
use super::layout::{Layout, PATTERNS};
use super::network::Network;
use super::self_play::Sample;
use super::weights::{Parameters, SCALE};
use crate::evaluation::{Evaluation, STEPS_PER_LOGIT, Style, Viewpoint, sigmoid};
use rules::{Game, Player, Random};

/// The samples for each step of the network. The windows take a step for each sample.
const BATCH: usize = 256;
const NETWORK_RATE: f32 = 0.002;
/// Where each sample is used once.
const WINDOW_RATE: f32 = 0.02;
/// Adam's steps are too long while it has seen few gradients, so they grow over so many batches.
const WARM_UP: usize = 100;
/// The share of the goal's own values that training begins with: in other games, and in a race.
const FIRST_TRUST: [f64; 2] = [0.5, 0.25];
/// No weight of the network goes beyond this, so that its sums fit their lanes.
const LARGEST_WEIGHT: f32 = 4.0;

type Block = [f32; BLOCK];

/// Some weights, with what Adam (Kingma and Ba, 2015) remembers of their gradients.
struct Tensor {
    weights: Aligned<f32>,
    gradients: Aligned<f32>,
    means: Aligned<f32>,
    squares: Aligned<f32>,
}

impl Tensor {
    fn new(stored: &[i16]) -> Self {
        let [mut weights, gradients, means, squares] = [(); 4].map(|()| Aligned::zeros(stored.len()));
        weights.copy_from_slice(&unscaled(stored));
        Self { weights, gradients, means, squares }
    }
}

fn unscaled(stored: &[i16]) -> Vec<f32> {
    stored.iter().map(|&weight| f32::from(weight) / SCALE).collect()
}

#[inline]
fn scaled(weight: f32) -> i16 {
    (weight * SCALE + 0.5f32.copysign(weight)) as i16
}

#[multiversion(targets("x86_64+avx2"))]
fn step(tensor: &mut Tensor, rate: f32, largest: f32) {
    let Tensor { weights, gradients, means, squares } = tensor;
    for ((weight, gradient), (mean, square)) in
        weights.iter_mut().zip(&mut **gradients).zip(means.iter_mut().zip(&mut **squares))
    {
        // The tiny terms keep unused weights from denormal numbers, which are slow.
        *mean += 0.1 * (*gradient - *mean) + 1e-20;
        *square += 0.002 * (*gradient * *gradient - *square) + 1e-20;
        *weight = (*weight + rate * *mean / (square.sqrt() + 1e-3)).max(-largest).min(largest);
        *gradient = 0.0;
    }
}

/// The weights in training.
pub struct Learner {
    layout: Layout,
    /// For each symmetry, the image of each feature.
    images: Vec<Vec<u32>>,
    /// For each feature of a piece, and then each counter: where its value is kept, and its owner.
    slots: Vec<(usize, Option<Player>)>,
    /// By player.
    views: Vec<Viewpoint>,
    values: Tensor,
    inputs: Tensor,
    outputs: Tensor,
    biases: Tensor,
    /// A pattern is worth the sum of its entries for its table and for the table's shape.
    by_table: Vec<f32>,
    by_shape: Vec<f32>,
    /// The latest sample's hidden units, and the gradient of each.
    hidden: Vec<Block>,
    errors: Vec<Block>,
    window_rate: f32,
    samples: usize,
}

/// Random hidden units, and the values that the goal gives the pieces. `evaluations` has one for each player.
pub fn first_network(game: &Game, layout: Layout, evaluations: &[Evaluation], random: &mut Random) -> Network {
    let [values, inputs, outputs, biases, patterns] = Parameters::<i16>::sizes(&layout);
    let mut noise =
        |count, size: f32| (0..count).map(|_| scaled(size * (random.below(2001) as f32 / 1000.0 - 1.0))).collect();
    let mut parameters = Parameters {
        values: vec![0; values],
        inputs: noise(inputs, 0.15),
        outputs: noise(outputs, 0.05),
        biases: vec![0; biases],
        patterns: vec![0; patterns],
    };
    parameters.inputs[inputs - layout.units..].fill(scaled(0.25));
    let (variant, trust) = (&game.variant, FIRST_TRUST[usize::from(Style::of(game).is_race)]);
    let of_steps = |steps: f64| scaled((trust * steps / STEPS_PER_LOGIT) as f32);
    for (piece, owner) in variant.all_pieces().filter_map(|piece| Some((piece, variant.owner(piece)?))) {
        for cell in variant.board.cells() {
            parameters.values[layout.of_piece(cell, piece)] = of_steps(evaluations[owner.index()].value(cell, piece));
        }
    }
    for (counter, owner) in
        variant.all_counters().filter_map(|(counter, counted)| Some((counter, counted.owner(variant)?)))
    {
        let value = evaluations[owner.index()].counter_values()[counter.index()];
        parameters.values[layout.piece_features() + counter.index()] = of_steps(value);
    }
    // Unlike armies begin on even terms. Otherwise every position would seem decided, and none would teach anything.
    for (mover, player) in variant.all_players().flat_map(|mover| layout.leaders().map(move |player| (mover, player))) {
        let lead = evaluations[player.index()].sum(&game.start);
        parameters.biases[layout.head(mover, player)] = of_steps(-lead / layout.symmetries.len() as f64);
    }
    Network::new(layout, parameters)
}

impl Learner {
    /// It will be given each sample so many times.
    pub fn new(game: &Game, network: &Network, uses: usize) -> Self {
        let (variant, layout, stored) = (&game.variant, network.layout.clone(), network.parameters());
        let images = |symmetry| (0..layout.features()).map(|feature| layout.image(symmetry, feature) as u32).collect();
        let pieces = (0..layout.piece_features())
            .map(|feature| (layout.value_slot(feature), variant.pieces[feature / layout.cells].owner));
        let counters = variant
            .all_counters()
            .map(|(counter, counted)| (layout.counter_slot(counter.index()), counted.owner(variant)));
        Self {
            images: layout.symmetries.iter().map(images).collect(),
            slots: pieces.chain(counters).collect(),
            views: variant.all_players().map(|player| Viewpoint::of(game, player)).collect(),
            values: Tensor::new(&stored.values),
            inputs: Tensor::new(&stored.inputs),
            outputs: Tensor::new(&stored.outputs),
            biases: Tensor::new(&stored.biases),
            by_table: unscaled(&stored.patterns),
            by_shape: vec![0.0; layout.shapes.iter().max().map_or(0, |last| last + 1) * PATTERNS],
            hidden: vec![[0.0; BLOCK]; layout.hidden() / BLOCK],
            errors: vec![[0.0; BLOCK]; layout.hidden() / BLOCK],
            window_rate: WINDOW_RATE / (uses as f32).powf(0.7),
            samples: 0,
            layout,
        }
    }

    pub fn network(&self) -> Network {
        let stored = |tensor: &Tensor| tensor.weights.iter().copied().map(scaled).collect();
        let mut patterns = Vec::with_capacity(self.by_table.len());
        for (table, shape) in self.by_table.chunks(PATTERNS).zip(&self.layout.shapes) {
            fold(table, &self.by_shape[shape * PATTERNS..], &mut patterns);
        }
        let parameters = Parameters {
            values: stored(&self.values),
            inputs: stored(&self.inputs),
            outputs: stored(&self.outputs),
            biases: stored(&self.biases),
            patterns,
        };
        Network::new(self.layout.clone(), parameters)
    }

    /// `pace` is the share of the full learning rate.
    pub fn learn(&mut self, sample: &Sample, pace: f32) {
        let blocks = self.layout.units / BLOCK;
        forward(&self.images, &sample.features, self.inputs.weights.as_chunks().0, blocks, &mut self.hidden);
        self.errors.fill([0.0; BLOCK]);
        for &(player, target) in &sample.targets {
            let error = target - sigmoid(self.logit(sample, player).into()) as f32;
            self.correct(sample, player, error, pace);
        }
        backward(&self.images, &sample.features, &self.errors, blocks, self.inputs.gradients.as_chunks_mut().0);
        self.samples += 1;
        if self.samples.is_multiple_of(BATCH) {
            let rate = NETWORK_RATE * pace * (self.samples as f32 / (WARM_UP * BATCH) as f32).min(1.0);
            for tensor in [&mut self.values, &mut self.biases] {
                step(tensor, rate, f32::from(i16::MAX) / SCALE);
            }
            for tensor in [&mut self.inputs, &mut self.outputs] {
                step(tensor, rate, LARGEST_WEIGHT);
            }
        }
    }

    /// The slots of the pieces' and counters' own values, each with how often it counts for a player.
    fn counted<'a>(
        slots: &'a [(usize, Option<Player>)],
        view: Viewpoint,
        sample: &'a Sample,
    ) -> impl Iterator<Item = (usize, f32)> + 'a {
        let pieces = sample.features[..sample.features.len() - sample.counters.len() - 1].iter();
        let counters = (slots.len() - sample.counters.len()..).zip(sample.counters.iter().map(|&count| count as f32));
        pieces.map(|&feature| (feature as usize, 1.0)).chain(counters).map(move |(index, count)| {
            let (slot, owner) = slots[index];
            (slot, count * owner.map_or(0.0, |owner| view.weight(owner) as f32))
        })
    }

    fn shape_entry(&self, entry: usize) -> usize {
        self.layout.shapes[entry / PATTERNS] * PATTERNS + entry % PATTERNS
    }

    fn logit(&self, sample: &Sample, player: Player) -> f32 {
        let (view, blocks) = (self.views[player.index()], self.layout.units / BLOCK);
        let mut logit = view.even_logit() as f32;
        logit += Self::counted(&self.slots, view, sample)
            .map(|(slot, count)| count * self.values.weights[slot])
            .sum::<f32>();
        for entry in sample.patterns.iter().map(|&entry| entry as usize) {
            logit += self.by_table[entry] + self.by_shape[self.shape_entry(entry)];
        }
        let mut lanes = [0.0; BLOCK];
        for (place, symmetry) in self.layout.symmetries.iter().enumerate() {
            let head = self.layout.image_of_head(symmetry, sample.mover, player);
            logit += self.biases.weights[head];
            let outputs = &self.outputs.weights.as_chunks::<BLOCK>().0[head * blocks..][..blocks];
            for (units, outputs) in self.hidden[place * blocks..].iter().zip(outputs) {
                lanes = std::array::from_fn(|lane| lanes[lane] + units[lane] * units[lane] * outputs[lane]);
            }
        }
        logit + lanes.iter().sum::<f32>()
    }

    fn correct(&mut self, sample: &Sample, player: Player, error: f32, pace: f32) {
        for (slot, count) in Self::counted(&self.slots, self.views[player.index()], sample) {
            self.values.gradients[slot] += count * error;
        }
        let change = self.window_rate * pace * error;
        for entry in sample.patterns.iter().map(|&entry| entry as usize) {
            let shape_entry = self.shape_entry(entry);
            self.by_table[entry] += change;
            self.by_shape[shape_entry] += change / 2.0;
        }
        let blocks = self.layout.units / BLOCK;
        for (place, symmetry) in self.layout.symmetries.iter().enumerate() {
            let head = self.layout.image_of_head(symmetry, sample.mover, player);
            self.biases.gradients[head] += error;
            for block in 0..blocks {
                let (units, errors) = (self.hidden[place * blocks + block], &mut self.errors[place * blocks + block]);
                let outputs = self.outputs.weights.as_chunks::<BLOCK>().0[head * blocks + block];
                let gradients = &mut self.outputs.gradients.as_chunks_mut::<BLOCK>().0[head * blocks + block];
                *gradients = std::array::from_fn(|lane| gradients[lane] + error * units[lane] * units[lane]);
                let slopes = units.map(|unit| if unit < 1.0 { 2.0 * unit } else { 0.0 });
                *errors = std::array::from_fn(|lane| errors[lane] + error * outputs[lane] * slopes[lane]);
            }
        }
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn fold(table: &[f32], shape: &[f32], patterns: &mut Vec<i16>) {
    patterns.extend(table.iter().zip(shape).map(|(own, shared)| scaled(own + shared)));
}

/// Each hidden unit's sum, cut off at 0 and 1. There are `blocks` of them for each symmetry.
#[multiversion(targets("x86_64+avx2"))]
fn forward(images: &[Vec<u32>], features: &[u32], inputs: &[Block], blocks: usize, hidden: &mut [Block]) {
    for (place, units) in hidden.iter_mut().enumerate() {
        let (images, block) = (&images[place / blocks], place % blocks);
        let mut sums = [0.0; BLOCK];
        for &feature in features {
            let row = &inputs[images[feature as usize] as usize * blocks + block];
            sums = std::array::from_fn(|lane| sums[lane] + row[lane]);
        }
        *units = sums.map(|sum| sum.clamp(0.0, 1.0));
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn backward(images: &[Vec<u32>], features: &[u32], errors: &[Block], blocks: usize, gradients: &mut [Block]) {
    for (place, &errors) in errors.iter().enumerate() {
        let (images, block) = (&images[place / blocks], place % blocks);
        for &feature in features {
            let row = &mut gradients[images[feature as usize] as usize * blocks + block];
            *row = std::array::from_fn(|lane| row[lane] + errors[lane]);
        }
    }
}
