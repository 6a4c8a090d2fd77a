//! A map's coordinate system: enough to tell degrees from lengths, and to name it in an output.

/// The value of a key, from the OGC GeoTIFF standard.
const PROJECTED_MODEL: u16 = 1;
const GEOGRAPHIC_MODEL: u16 = 2;
const PIXEL_IS_POINT: u16 = 2;
const DEGREE: u16 = 9102;
const METRE: u16 = 9001;
const FOOT: u16 = 9002;
const US_SURVEY_FOOT: u16 = 9003;
/// A system below this is a code of EPSG.
const USER_DEFINED: u16 = 32767;

/// The number of a key.
const MODEL_TYPE: u16 = 1024;
const RASTER_TYPE: u16 = 1025;
const GEOGRAPHIC_SYSTEM: u16 = 2048;
const ANGULAR_UNIT: u16 = 2054;
const SEMI_MAJOR_AXIS: u16 = 2057;
const PROJECTED_SYSTEM: u16 = 3072;
const LINEAR_UNIT: u16 = 3076;
const LINEAR_UNIT_SIZE: u16 = 3077;
const VERTICAL_KEYS: std::ops::RangeInclusive<u16> = 4096..=4099;

/// The equatorial radius of WGS 84, which is also that of Web Mercator's sphere.
pub const EARTH_RADIUS: f64 = 6_378_137.0;

pub enum System {
    Unstated,
    /// A robot's own, in metres.
    Frame,
    /// From a file beside the raster: most often WKT.
    Text(String),
    Keys(GeoKeys),
}

/// How a GeoTIFF states its system, kept whole so that another can state the same.
pub struct GeoKeys {
    /// After a header, each key is its number, where its value lies (0: here), a count and the value.
    pub directory: Vec<u16>,
    pub numbers: Vec<f64>,
    pub text: String,
}

impl System {
    /// `None` where the file does not say.
    pub fn is_in_degrees(&self) -> Option<bool> {
        match self {
            Self::Unstated => None,
            Self::Frame => Some(false),
            Self::Text(text) => states_degrees(text),
            Self::Keys(keys) => match keys.get(MODEL_TYPE) {
                Some(PROJECTED_MODEL) => Some(false),
                Some(GEOGRAPHIC_MODEL) => Some(true),
                _ if keys.get(PROJECTED_SYSTEM).is_some() => Some(false),
                _ => (self.wkt().and_then(states_degrees))
                    .or(keys.get(GEOGRAPHIC_SYSTEM).map(|_| true))
                    .or(keys.get(LINEAR_UNIT).map(|_| false)),
            },
        }
    }

    /// Whether its angles are degrees, and its body is about as large as the earth.
    pub fn is_on_earth(&self) -> bool {
        let text = self.wkt().unwrap_or_default().to_ascii_uppercase();
        let ellipsoid = text.split_once("SPHEROID[").or(text.split_once("ELLIPSOID["));
        let mut radius = ellipsoid
            .and_then(|it| it.1.split_once("\",")?.1.split(',').next()?.trim().parse().ok());
        if let Self::Keys(keys) = self {
            radius = keys.number(SEMI_MAJOR_AXIS).or(radius);
            if keys.get(ANGULAR_UNIT).is_some_and(|unit| unit != DEGREE && unit < USER_DEFINED) {
                return false;
            }
        }
        !text.contains("UNIT[\"GRAD")
            && radius.is_none_or(|radius: f64| (radius / EARTH_RADIUS - 1.0).abs() < 0.01)
    }

    /// How long the unit of a step's length is; `None` if the file names a projection, but not its unit.
    pub fn metres_per_unit(&self) -> Option<f64> {
        if !self.is_stated() || self.is_in_degrees() != Some(false) || self.is_web_mercator() {
            return Some(1.0);
        }
        let by_keys = if let Self::Keys(keys) = self { keys.metres_per_unit() } else { None };
        // In WKT, the unit of the axes is the last before any system of heights: `UNIT["foot",0.3048]`.
        let by_text = || {
            let (_, unit) = self.wkt()?.split(",VERT").next()?.rsplit_once("UNIT[")?;
            unit.split([',', ']']).nth(1)?.trim().parse().ok()
        };
        by_keys.or_else(by_text).filter(|size: &f64| size.is_normal() && *size > 0.0)
    }

    pub fn is_web_mercator(&self) -> bool {
        let text = match self {
            Self::Text(text) | Self::Keys(GeoKeys { text, .. }) => {
                text.to_ascii_lowercase().replace(['_', '-'], " ")
            }
            _ => return false,
        };
        let names = [
            "pseudo mercator",
            "web mercator",
            "mercator auxiliary sphere",
            "popular visualisation",
            "google maps global mercator",
        ];
        matches!(self.epsg_code(), Some(3857 | 3785))
            || names.iter().any(|name| text.contains(name))
    }

    /// Whether the file ties its coordinates to the Earth, in whatever form.
    pub fn is_stated(&self) -> bool {
        match self {
            Self::Unstated | Self::Frame => false,
            Self::Text(_) => true,
            Self::Keys(keys) => {
                [GEOGRAPHIC_SYSTEM, PROJECTED_SYSTEM].iter().any(|&key| keys.get(key).is_some())
            }
        }
    }

    pub fn epsg_code(&self) -> Option<u16> {
        let Self::Keys(keys) = self else {
            // In WKT, the code of the whole comes last.
            let (before, code) = self.wkt()?.strip_suffix("]]")?.rsplit_once("\"EPSG\",")?;
            let is_whole = before.matches('[').count() == before.matches(']').count() + 2;
            return code.trim_matches([' ', '"']).parse().ok().filter(|_| is_whole);
        };
        let code =
            keys.get(if self.is_in_degrees()? { GEOGRAPHIC_SYSTEM } else { PROJECTED_SYSTEM });
        code.filter(|code| (1..USER_DEFINED).contains(code))
    }

    /// What a `.prj` can say of it.
    pub fn as_text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { self.wkt() }
    }

    pub fn wkt(&self) -> Option<&str> {
        let text = match self {
            Self::Text(text) => text.trim(),
            // A system that the keys cannot express is spelt out in their text.
            Self::Keys(keys) => keys.text.split_once("ESRI PE String = ")?.1.split('|').next()?,
            _ => return None,
        };
        text.ends_with(']').then_some(text)
    }
}

/// The first word that tells decides, since a projected system also names the one that it is
/// projected from. The words are those of WKT 1 and 2, of PROJ, and of ArcInfo's `.prj`.
fn states_degrees(text: &str) -> Option<bool> {
    let text = text.to_ascii_uppercase();
    text.split(|letter: char| !letter.is_ascii_alphabetic()).find_map(|word| match word {
        "GEOGCS" | "GEOGCRS" | "GEODCRS" | "LONGLAT" | "GEOGRAPHIC" => Some(true),
        "PROJCS" | "PROJCRS" | "LOCAL" | "ENGCRS" | "METERS" | "FEET" => Some(false),
        _ => None,
    })
}

impl GeoKeys {
    fn all(&self) -> impl Iterator<Item = &[u16; 4]> {
        self.directory.as_chunks().0.iter().skip(1)
    }

    fn get(&self, number: u16) -> Option<u16> {
        self.all().find(|key| key[..2] == [number, 0]).map(|key| key[3])
    }

    fn number(&self, number: u16) -> Option<f64> {
        let key = self.all().find(|key| key[0] == number)?;
        self.numbers.get(usize::from(key[3])).copied()
    }

    fn metres_per_unit(&self) -> Option<f64> {
        // GeoTIFF 1.1 leaves the unit to the system's code, but may give its name: `Texas (ftUS) + height`.
        let name = self.text.split(" + ").next().unwrap_or_default();
        let names = [("(ftUS)", US_SURVEY_FOOT), ("(ft)", FOOT), ("UTM zone", METRE)];
        match self
            .get(LINEAR_UNIT)
            .or(names.iter().find(|it| name.contains(it.0)).map(|it| it.1))?
        {
            METRE => Some(1.0),
            FOOT => Some(0.3048),
            US_SURVEY_FOOT => Some(1200.0 / 3937.0),
            _ => self.number(LINEAR_UNIT_SIZE),
        }
    }

    /// Whether the tags place the centre of a cell, and not its corner.
    pub fn places_centres(&self) -> bool {
        self.get(RASTER_TYPE) == Some(PIXEL_IS_POINT)
    }

    pub fn has_heights(&self) -> bool {
        self.all().any(|key| VERTICAL_KEYS.contains(&key[0]))
    }
}
