//! Takes values through JSON that it has no exact form for. For `#[serde(with)]`.

/// Each byte becomes the character with its number.
pub mod bytes {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(bytes: &[u8], target: S) -> Result<S::Ok, S::Error> {
        target.serialize_str(&bytes.iter().copied().map(char::from).collect::<String>())
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(source: D) -> Result<Vec<u8>, D::Error> {
        let text = String::deserialize(source)?;
        text.chars().map(|character| u8::try_from(character).map_err(D::Error::custom)).collect()
    }
}

pub mod path {
    use std::path::{Path, PathBuf};

    use serde::{Deserializer, Serializer};

    pub fn serialize<S: Serializer>(path: &Path, target: S) -> Result<S::Ok, S::Error> {
        super::bytes::serialize(path.as_os_str().as_encoded_bytes(), target)
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(source: D) -> Result<PathBuf, D::Error> {
        super::bytes::deserialize(source).map(|bytes| crate::os::path_from_bytes(&bytes))
    }
}

/// Its ends may be infinite.
pub mod range {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    type Range = Option<(f64, f64)>;

    #[allow(clippy::ref_option, reason = "serde passes a reference to the field")]
    pub fn serialize<S: Serializer>(range: &Range, target: S) -> Result<S::Ok, S::Error> {
        range.map(|(low, high)| (low.to_bits(), high.to_bits())).serialize(target)
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(source: D) -> Result<Range, D::Error> {
        let bits = Option::<(u64, u64)>::deserialize(source)?;
        Ok(bits.map(|(low, high)| (f64::from_bits(low), f64::from_bits(high))))
    }
}
