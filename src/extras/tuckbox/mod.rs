//! A tuck box to cut out and fold.
