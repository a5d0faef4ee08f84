//! A small set of pairs of bytes, which rules out most texts before they are compared.

/// It does not tell a capital from its small letter, and takes some signs for letters.
#[derive(Clone, Copy)]
pub(crate) struct Pairs([u32; 32]);

impl Pairs {
    /// The first two bytes of each text.
    pub(crate) const fn opening(mut texts: &[&str]) -> Pairs {
        let mut pairs = Pairs([0; 32]);
        while let [text, others @ ..] = texts {
            pairs.add(&[text.as_bytes()[0], text.as_bytes()[1]]);
            texts = others;
        }
        pairs
    }

    /// Every two bytes of the text that stand side by side.
    pub(crate) fn within(text: &[u8]) -> Pairs {
        let mut pairs = Pairs([0; 32]);
        text.array_windows().for_each(|pair| pairs.add(pair));
        pairs
    }

    /// False only if the text begins with none of them.
    #[inline]
    pub(crate) fn may_begin(&self, text: &[u8]) -> bool {
        text.first_chunk().is_some_and(|pair| self.may_have(pair))
    }

    /// False only if the text has a pair that is not among them.
    #[inline]
    pub(crate) fn may_spell(&self, text: &[u8]) -> bool {
        text.array_windows().all(|pair| self.may_have(pair))
    }

    #[inline]
    const fn add(&mut self, [first, second]: &[u8; 2]) {
        self.0[*first as usize % 32] |= 1 << (*second % 32);
    }

    #[inline]
    fn may_have(&self, [first, second]: &[u8; 2]) -> bool {
        self.0[usize::from(*first) % 32] >> (second % 32) & 1 == 1
    }
}

#[cfg(test)]
mod tests {
    use super::Pairs;

    #[test]
    fn only_what_is_not_there_is_ruled_out() {
        let (openings, path) = (Pairs::opening(&["error ", "failed "]), Pairs::within(b"nodes/n1/kubelet.log"));
        let begins = ["Error", "failed", "fine", "e"].map(|text| openings.may_begin(text.as_bytes()));
        let spells = ["kubelet", "s/n1", "pods", "x"].map(|text| path.may_spell(text.as_bytes()));
        assert_eq!((begins, spells), ([true, true, false, false], [true, true, false, true]));
    }
}
