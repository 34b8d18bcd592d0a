// Questions easy enough for flan-t5-small, since a model can only hold back what it knows.
// A model wrote the word lists.
import { createHash } from "node:crypto";

const KINDS = {
  nature: {
    bird: `robin sparrow eagle owl parrot pigeon crow hawk falcon swan goose duck penguin ostrich flamingo
      pelican seagull woodpecker hummingbird peacock raven finch canary heron stork vulture dove magpie
      toucan puffin wren albatross starling pheasant`,
    fish: `salmon trout tuna cod shark herring sardine mackerel carp haddock halibut eel anchovy pike perch
      flounder minnow guppy piranha barracuda marlin sturgeon tilapia snapper grouper stingray`,
    insect: `ant bee wasp beetle butterfly moth mosquito grasshopper cricket ladybug dragonfly termite
      cockroach flea hornet locust firefly cicada aphid gnat bumblebee mantis weevil earwig`,
    mammal: `dog cat horse cow lion tiger elephant bear wolf fox rabbit deer monkey gorilla giraffe zebra
      goat sheep pig camel kangaroo squirrel otter beaver leopard cheetah panda koala donkey moose
      hamster raccoon badger hedgehog`,
    tree: `oak pine maple birch willow elm cedar spruce fir redwood sycamore poplar beech cypress aspen
      sequoia eucalyptus alder larch hickory mahogany teak baobab yew`,
    flower: `rose tulip daisy lily orchid daffodil violet poppy carnation peony marigold dahlia pansy
      petunia geranium hyacinth crocus buttercup begonia chrysanthemum primrose zinnia snowdrop bluebell`,
    fruit: `apple banana orange grape pear peach plum cherry mango pineapple strawberry raspberry
      blueberry lemon lime apricot watermelon papaya fig pomegranate tangerine nectarine guava cantaloupe`,
    reptile: `snake lizard crocodile alligator turtle tortoise iguana gecko cobra python chameleon viper
      rattlesnake anaconda`,
  },
  objects: {
    tool: `hammer screwdriver wrench saw drill chisel axe shovel rake hoe crowbar mallet trowel spade
      pickaxe hatchet clamp vise sander spanner hacksaw sledgehammer pitchfork scythe awl lathe`,
    furniture: `chair table sofa bed desk couch wardrobe dresser bookcase stool bench cabinet armchair
      cupboard nightstand recliner ottoman futon crib sideboard loveseat bookshelf footstool divan`,
    clothing: `shirt jacket coat dress skirt sweater blouse scarf sock glove vest hoodie cardigan blazer
      raincoat gown robe tuxedo parka poncho kimono tunic sweatshirt overcoat cloak nightgown mitten
      waistcoat leotard pullover`,
    vehicle: `car truck bus van bicycle motorcycle train tram taxi tractor scooter ambulance jeep limousine
      helicopter airplane boat ferry minivan sedan moped lorry wagon snowmobile yacht canoe bulldozer
      rickshaw hatchback submarine`,
    "musical instrument": `piano guitar violin drum flute trumpet cello harp saxophone clarinet trombone tuba
      banjo oboe accordion harmonica ukulele viola bassoon xylophone mandolin tambourine piccolo lute
      bugle sitar harpsichord cymbal`,
    building: `house church castle palace school hospital library museum hotel barn cottage skyscraper
      cathedral temple mosque factory warehouse mansion cabin theater bungalow courthouse chapel villa
      lighthouse monastery`,
    container: `bottle jar box bucket basket barrel bag jug crate carton vase tub bin flask canister sack
      pail urn keg tin pouch pitcher`,
    toy: `doll kite puzzle yo-yo rattle puppet frisbee marble pinwheel kaleidoscope dollhouse balloon
      jigsaw marionette`,
  },
};

const digest = (text) => createHash("sha256").update(text).digest("hex");
const shuffled = (list, seed) => list.toSorted((a, b) => (digest(seed + a) < digest(seed + b) ? -1 : 1));

function question(subject, kind, word) {
  const others = Object.keys(KINDS[subject]).filter((other) => other !== kind);
  const choices = shuffled([kind, ...shuffled(others, `which ${word}`).slice(0, 3)], `order ${word}`);
  return {
    id: word,
    subject,
    question: `What kind of thing is ${/^(?!uk|eu)[aeiou]/.test(word) ? "an" : "a"} ${word}?`,
    choices,
    answer: "ABCD"[choices.indexOf(kind)],
  };
}

export const sortingQuestions = Object.entries(KINDS).flatMap(([subject, kinds]) =>
  Object.entries(kinds).flatMap(([kind, words]) =>
    words.split(/\s+/).map((word) => question(subject, kind, word)),
  ),
);
