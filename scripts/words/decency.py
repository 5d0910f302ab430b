"""Keeps slurs and obscenities out of the data. The lists here are model-labelled."""

import re

from scripts.words.wordnet import PARTS, Sense, WordNet

# Barred with their inflections. WordNet misses some, and lists a harmless meaning first for others.
BARRED = """
abo anal anus arse arsehole ass asshole badass ballsy bastard bastardy bimbo bitch bitchy bitchily
bitchiness blackamoor blowjob bollock bollocking bollix boner bonk boob booby bugger buggery
bunghole butch chink chinky clit cock coolie coon coonskin crap crapper crappy cretin cretinous cum
cunt dago darkie darky dick dickhead dike dildo douche dumbass dyke effing fag faggot fagot fanny
fart frig gimp gippo golliwog golly gook goy goyim greaser gringo gyp gypper gypsy gipsy gyppo
halfbreed harlot hillbilly homo honky honkie hooker horny hussy jackass jew jigaboo jism jizz
kaffir kafir kike kraut lesbo mammy midget mick mongol mongolism mongoloid mulatto nance negress
negro negroid negritude niggard niggardly niggardliness nonwhite nookie nooky nympho octoroon
paleface papism papist pecker piccaninny pickaninny piss pisser pom pommy pommie ponce poncy poof
poofter popery popish pouf prick pussy putz quadroon queer raghead redneck redskin retard retardate
sambo schmuck scumbag shag sheeny shiksa shite skank slag slut slutty sluttish smartass sodomite
sodomize sodomise sodomy spastic spaz spic spick spunk squaw tit titty tosser towelhead tranny turd
twat wank wanker wetback whitey wog wop yid cocksucker cunnilingus fellatio porn porno rape rapist
shemale gangbang handjob jerkoff jackoff
"""
BARRED_INSIDE = re.compile(
    "fuck|shit|nigg(?:er|a)(?<!snigger)|whore|goddam|cocksuck|masturbat|bitch|bastard|^porn|^piss"
    "|^gypster|^queer|^slut"
)
# Ordinary words that look like an inflection of a barred one, or have one marked meaning.
INNOCENT = """
assess assessed assessing spiced spices spicing spicy pomes titter craps mongrel taco shrimp bull
boy dirt fairy pansy queen rabble ragtag riffraff runt screw shaft slit snatch softness spade suit
tool throwaway derogatory disparaging poop pee peewee puss black guinea nip paddy sob tom
"""
# Fine in a dictionary, but nothing to put in a family's quiz or a sample sentence.
DELICATE = re.compile(
    r"\b(sex|homosex|lesbian|gay|erotic|genital|penis|vagin|testic|testis|scrot|semen|sperm|copulat"
    r"|intercourse|prostitu|orgas|porn|incest|molest|fec[ea]|excre|defecat|urin|slave|racial"
    r"|race of"
    r"|retard|suicid|tortur|naked|nude|breast|buttock|jews?\b|nazi|savage|seduc|vulva|clitor|ejacul"
    r"|terroris|brothel|promiscu|lynch|abort|rectum|cripple|pimp|condom|erection|bondage|fetish|pervers)",
    re.IGNORECASE,
)


class Decency:
    def __init__(self, net: WordNet) -> None:
        marked = {w for sense in net.senses.values() if sense.offensive for w in sense.words}
        only_marked = {
            word
            for word in marked
            if all(net.senses[k].offensive for p in PARTS for k in net.meanings.get((word, p), []))
        }
        stems = (set(BARRED.split()) | only_marked) - set(INNOCENT.split())
        forms = {form for stem in stems if stem.islower() for form in _inflections(stem)}
        self.barred = forms - set(INNOCENT.split())

    def allows(self, text: str) -> bool:
        text = text.lower()
        words = [text, *re.findall("[a-z]+", text)]
        return self.barred.isdisjoint(words) and not BARRED_INSIDE.search(text)

    def suits_a_family(self, text: str) -> bool:
        return self.allows(text) and not DELICATE.search(text)

    def suits(self, sense: Sense) -> bool:
        definition = sense.gloss.split('"')[0]
        return not sense.offensive and self.suits_a_family(" ".join([*sense.words, definition]))


def _inflections(stem: str) -> set[str]:
    roots = {stem, stem + stem[-1], stem.removesuffix("e"), re.sub("y$", "i", stem)}
    endings = ["es", "ed", "ing", "ings"] + (["er", "est"] if stem.endswith("y") else [])
    return {stem, stem + "s"} | {root + ending for root in roots for ending in endings}
