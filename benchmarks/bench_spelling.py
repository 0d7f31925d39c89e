"""The speller beside symspellpy: first suggestions right, time, start-up and memory.

The collected misspellings are other people's lists, none of them shipped: the reference set, the
dictionary of codespell, and the autocorrection tables of LibreOffice if it is installed. The
generated ones are random slips in the held-out word pairs. The model-written ones imitate common
errors. The slip costs were adjusted on those, and on 400 of the generated English ones, so both
flatter the speller. symspellpy's figures are in brackets.
"""

import os
import random
import subprocess
import sys
import time
import zipfile
from collections.abc import Callable
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

import psutil
from rapidfuzz import distance, process
from symspellpy import SymSpell, Verbosity

from wordlab import bundled
from wordlab.lexicon import Lexicon
from wordlab.spelling import Speller
from wordlab.spelling.candidates import NearWords
from wordlab.text import fold

from .measure import compare, duration, timed

ROOT = Path(__file__).resolve().parent.parent
REFERENCE = ROOT.parent / "shared" / "reference" / "spelling" / "spell-testset1.txt"
AUTOCORRECT = Path(os.environ.get("AUTOCORRECT", "/usr/lib/libreoffice/share/autocorr"))
Case = tuple[str | None, str, str]  # the word before, the typo, the word meant


class Score(NamedTuple):
    right: float  # the share of first suggestions
    seconds: float  # for a word


WRITTEN = {
    "en": """
        abandoned:abandonned absence:absense,abscence academy:acadamy
        accidentally:accidently,acidentaly accompany:acompany accurate:acurate,accurite
        achieve:acheive acquire:aquire adequate:adequit,adaquate aggressive:agressive
        alcohol:alchohol almost:allmost amateur:amature ambulance:ambulence ancient:anchient,ancent
        anniversary:aniversery answer:anser anxious:ankshus,anxous apparent:apparant
        appetite:apetite argument:arguement athlete:athelete attempt:atempt,attemt audience:audiance
        autumn:autum awkward:akward,awkword balloon:baloon banana:bannana bargain:bargin
        beneath:beneeth bought:bougth breakfast:brekfast,breakfest bridge:brige
        brilliant:briliant,brillant broccoli:brocolli bruise:bruse calendar:calandar
        campaign:campain candidate:canidate captain:captin careful:carefull carriage:carrige
        castle:casle,cassel category:catagory caught:cought ceiling:cieling,seeling century:centry
        character:charactor,caracter chimney:chimny chocolate:choclate,choclit circle:sircle,circel
        climbed:climed colleague:collegue,coleage column:colum comfortable:comftable,confortable
        competition:compitition conscious:concious convenient:convienient,conveniant cough:coff
        cousin:cusin crocodile:crocadile cupboard:cubbord,cuboard curious:curius
        dangerous:dangerus,dangrous daughter:dauter,doughter deceive:decieve
        delicious:delishus,delicous dinosaur:dinasor disastrous:disasterous
        discipline:disipline,dicipline disease:desease,diseese doubt:dout eighth:eigth
        elephant:elefant,elephent emergency:emergancy enemy:enemey,enimy engine:engin
        enormous:enormus enough:enuff,enought environment:enviroment,envirnment equipment:equiptment
        exaggerate:exagerate,exadgerate exercise:excercise,exersize exhausted:exausted
        familiar:familar,fermiliar fascinating:facinating favorite:favrite field:feild
        finally:finaly,finnaly foreign:foriegn,forin forty:fourty frightened:frightend,fritened
        furniture:furnature,furnicher garage:garadge genius:genious giraffe:jiraf,girafe
        gorgeous:gorgous government:goverment grammar:grammer grateful:greatful
        guarantee:garantee,guarentee guard:gaurd guitar:gitar happened:happend,hapened
        harass:harrass heaven:heven height:heigth,hieght horrible:horible,horrable hospital:hospitle
        humorous:humerous hygiene:hygeine,hijene ignorance:ignorence imagine:imagin,emagine
        interrupt:interupt island:iland jealous:jelous,jellus journey:jorney,jurney kitchen:kichen
        knife:nife knowledge:knowlege,nolledge language:langauge,langwidge laughed:laffed,laughted
        leisure:liesure,lesure length:lenght library:libary,libery lightning:lightening
        listening:lisening,listning machine:mashine,machene marriage:marrage measure:mesure,meshure
        medicine:medecine,medisin millennium:millenium mischievous:mischievious,mischevous
        mountain:mountin,moutain muscle:mussle mysterious:misterious,mysterous naughty:nauty
        neighbor:nieghbor,naybor nervous:nervus niece:neice nuisance:nusance,newsance
        obstacle:obsticle occasion:ocassion,occassion opinion:oppinion,opinon orchestra:orkestra
        ordinary:ordinery parachute:parashoot,parachut patient:pashent,patiant penguin:pengwin
        permanent:permanant persuade:pursuade,perswade physical:fisical,phisical
        picture:pitcure,picher pigeon:pidgeon pleasant:plesant,pleasent poison:poisen
        potatoes:potatos,patatoes precious:preshus,precius prejudice:predjudice
        pressure:presure,preshure privilege:priviledge,privelege professor:proffesor
        psychology:sycology,phsycology pumpkin:pumkin purpose:purpous,perpose quarrel:quarel,quorrel
        recipe:recipie,resipe recommend:reccomend,recomend relevant:relevent religious:religous
        restaurant:restaraunt,resturant,restrant rhythm:rythm,rythem ridiculous:rediculous
        sandwich:sandwitch,sanwich sausage:sausige,sosage schedule:shedule,scedule
        science:sience,scince search:serch sentence:sentance sergeant:sargent shoulder:sholder
        signature:signiture skeleton:skelaton soldier:soilder,solger souvenir:suvenir
        spaghetti:spagetti speech:speach squirrel:squirel,squirl station:stashun
        straight:straigt,strait strength:strenght,strenth surprise:suprise,surprize swimming:swiming
        sword:sord symbol:simbol,symble television:televison,telavision thief:theif
        thorough:thorogh,thurough threshold:threshhold tomorrow:tommorow,tomorow tongue:tounge,tung
        tragedy:tradgedy treasure:tresure,treshure truly:truely twelfth:twelth
        umbrella:umberella,umbrela until:untill vacuum:vaccum,vacume vegetable:vegtable,vedgetable
        vehicle:vehical,veicle village:villige,vilage weapon:wepon weird:wierd whistle:wistle,whisle
        witness:witnes women:wimmin wrapped:wraped,rappt yacht:yatch yesterday:yesturday about:abuot
        because:becuase,becos before:befor change:chnage could:coudl first:frist from:fomr have:ahve
        just:jsut little:littel night:nigth other:ohter people:peopel should:shoud
        something:somthing their:thier think:thnik through:throuhg which:whihc with:wiht would:woudl
        young:yung making:makeing stopped:stoped tried:tryed babies:babys studying:studing
        using:useing lovely:lovly safety:safty running:runing wolves:wolfes earlier:earlyer
    """,
    "fr": """
        accueil:acceuil,aceuil adresse:addresse aéroport:aréoport agressif:aggressif
        apercevoir:appercevoir appeler:apeler,appeller après:apres,aprés araignée:arraignée
        ascenseur:assenseur,ascensseur attraper:attrapper auxiliaire:auxilliaire balance:balence
        bateau:bato,batteau beaucoup:beacoup,bocou,beaucou bibliothèque:bibliotèque,biblioteque
        bientôt:bientot,biento bizarre:bizzare,bizard boulanger:boulenger cauchemar:cauchemard
        cerveau:servau chaussure:chausure,chossure cinéma:sinéma commencer:comencer,commenser
        connexion:connection,conexion courir:courrir cueillir:ceuillir
        développement:dévelopement,developement différent:diférent,différant dilemme:dilemne
        éléphant:éléfant,elefan enveloppe:envelope environnement:environement événement:évenement
        exception:exeption,exepsion exercice:exercise,éxercice famille:famile,famiye
        fenêtre:fenaitre,fenètre français:francais,fransais garçon:garson,garcon
        gentiment:gentillement gouvernement:gouvernment,gouvernemant hôpital:opital,hopitale
        hypothèse:hypotèse,ipothèse intéressant:interressant jamais:jamai,jammais langage:language
        longtemps:lontemps,longtemp magasin:magazin maintenant:maintenan,mintenant
        maison:maisn,mézon malgré:malgrés mathématiques:matématiques mourir:mourrir
        nécessaire:néccessaire,nésessaire nourriture:nouriture occurrence:occurence
        oiseau:oizo,oisau orthographe:ortographe,ortografe parmi:parmis
        pharmacie:farmacie,pharmassie photographie:fotografie plusieurs:plusieur,plusieures
        pourquoi:pourqoi,pourkoi professionnel:professionel,proffessionnel quelque:quelqe,kelke
        question:kestion,qestion rythme:rytme,rhytme sympathique:sympatique,simpatique
        système:sistème,systéme toujours:toujour,tojours tranquille:tranquile,trankil
        travail:travial vraiment:vraiement,vraimant voiture:voitrue,voitur élève:eleve école:ecole
        été:ete déjà:deja,déja très:tres,trés
    """,
    "pt": """
        abóbora:abobra adivinhar:advinhar advogado:adevogado ansioso:ancioso através:atravéz,atraves
        beneficente:beneficiente bicicleta:bicicreta cabeleireiro:cabelereiro
        cachorro:caxorro,cachoro certeza:serteza,certesa chuva:xuva cidadão:cidadao,sidadão
        começar:comessar,comecar companhia:compania consciência:conciência,consiencia
        coração:coracao,corassão criança:criansa,crianca dinheiro:dinhero disciplina:diciplina
        empecilho:impecilho enxergar:enchergar exceção:excessão,esceção excelente:exelente,ecelente
        exemplo:ezemplo,exenplo família:familha,familia governo:govenro hoje:oje,hoge
        homem:omem,homen jeito:geito laranja:laranga mexer:mecher mortadela:mortandela
        muito:muinto,mutio mulher:mulier nascer:nacer necessário:nescessário,nesessario
        paralisar:paralizar pesquisa:pesquiza pessoa:pesoa,peçoa privilégio:previlégio
        problema:poblema,probrema professor:profesor próprio:própio,proprio quiser:quizer
        reivindicar:reinvindicar salsicha:salchicha sobrancelha:sombrancelha também:tambem,tanbém
        tigela:tijela trabalho:trabalio,trabaho você:voce,vose último:utimo,úutimo
    """,
}


def written(language: str) -> list[Case]:
    entries = (entry.split(":") for entry in WRITTEN[language].split())
    return [(None, typo, word) for word, typos in entries for typo in typos.split(",")]


def reference() -> list[Case]:
    entries = (line.split(":") for line in REFERENCE.read_text().splitlines())
    return [(None, typo, word) for word, typos in entries for typo in typos.split()]


def collected(lexicon: Lexicon, language: str) -> dict[str, list[Case]]:
    """Up to 1,500 entries of each list that turn a lower-case non-word into one word of ours."""
    lists = {}
    table = AUTOCORRECT / f"acor_{ {'en': 'en-US', 'pt': 'pt-BR'}.get(language, language) }.dat"
    if table.exists():
        blocks = ElementTree.fromstring(zipfile.Path(table, "DocumentList.xml").read_bytes())
        lists["LibreOffice"] = [[text for _, text in sorted(block.items())] for block in blocks]
    if language == "en":
        lines = (files("codespell_lib") / "data" / "dictionary.txt").read_text("utf-8").splitlines()
        lists["codespell"] = [line.split("->") for line in lines]

    def listed(word: str) -> bool:
        return word in lexicon and word in lexicon.spellings(word)

    found = {}
    for name, pairs in lists.items():
        cases: list[Case] = [
            (None, typo, word)
            for typo, word in pairs
            if typo.isalpha() and typo.islower() and listed(word) and not listed(typo)
        ]
        found[f"from {name}"] = random.Random(0).sample(cases, min(1500, len(cases)))
    return found


def is_hard(case: Case) -> bool:
    _, typo, word = case
    return distance.OSA.distance(fold(typo), fold(word)) >= 3


def generated(lexicon: Lexicon, language: str, count: int) -> list[Case]:
    """Held-out pairs whose second word is made a non-word by one edit, of any kind, anywhere."""
    rng = random.Random(0)
    rows = [line.split("\t") for line in bundled.lines(language, "pairs_held_out.tsv.gz")]
    rows = [row for row in rows if len(row[1]) > 2 and row[1] in lexicon]
    cases: list[Case] = []
    for before, word, _ in rng.choices(rows, [int(row[2]) for row in rows], k=3 * count):
        i, letter = rng.randrange(len(word) - 1), rng.choice("abcdefghijklmnopqrstuvwxyz")
        a, b = word[i], word[i + 1]
        typo = word[:i] + rng.choice([b, b + a, letter + b, a + letter + b]) + word[i + 2 :]
        if typo not in lexicon:
            cases.append((before, typo, word))
    return cases[:count]


def symspell(language: str) -> SymSpell:
    """symspellpy with its own English list. For the others it is given ours, in rank order."""
    peer = SymSpell()
    if language == "en":
        peer.load_dictionary(str(files("symspellpy") / "frequency_dictionary_en_82_765.txt"), 0, 1)
    else:
        ranked, unranked = bundled.word_list(language, play=True)
        for rank, word in enumerate(ranked + unranked):
            peer.create_dictionary_entry(word, 10**9 // (rank + 10))
    return peer


def score(cases: list[Case], suggest: Callable[[str, str | None], list[str]]) -> Score:
    start = time.process_time()
    found = [suggest(typo, before) for before, typo, _ in cases]
    seconds = time.process_time() - start
    first = [words[:1] == [word] for words, (_, _, word) in zip(found, cases)]
    return Score(sum(first) / len(cases), seconds / len(cases))


def versus(name: str, cases: list[Case], speller: Speller, peer: SymSpell) -> None:
    """Our five suggestions against symspellpy's one, in CPU time: the best of three turns each."""

    def ours(typo: str, _: str | None) -> list[str]:
        return speller.suggest(typo)

    def theirs(typo: str, _: str | None) -> list[str]:
        return [found.term for found in peer.lookup(typo, Verbosity.TOP)]

    turns = [(score(cases, ours), score(cases, theirs)) for _ in range(3)]
    we, they = (min(scores) for scores in zip(*turns))
    print(
        f"  {len(cases):,} {name}: {we.right:.1%} right ({they.right:.1%}), "
        f"{duration(we.seconds)} a word ({duration(they.seconds)}), "
        f"{we.seconds / they.seconds:.1f} times as long (target: at most 3)"
    )


def start_up(build: str) -> tuple[float, float]:
    """The seconds and the resident MB that the expression `build` takes in a new process."""
    code = f"from benchmarks.bench_spelling import *; report_cost(lambda: {build})"
    seconds, megabytes = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT).split()
    return float(seconds), float(megabytes)


def report_cost(build: Callable[[], object]) -> None:
    before = resident_mb()
    start = time.process_time()
    _built = build()
    print(time.process_time() - start, resident_mb() - before)


def resident_mb() -> float:
    return psutil.Process().memory_info().rss / 1e6


def ready(language: str) -> Speller:
    """A speller that has answered once, so that nothing is left to build."""
    speller = Speller.load(language)
    speller.suggest("problme")
    return speller


def measure(language: str) -> None:
    print(f"\n{language}")
    (ours, our_mb), (theirs, their_mb) = (
        start_up(f"{f}({language!r})") for f in ("ready", "symspell")
    )
    compare("  start-up", ours, "symspellpy", theirs)
    print(f"  memory: {our_mb:.0f} MB, symspellpy {their_mb:.0f} MB")
    speller, peer = ready(language), symspell(language)
    study = Lexicon.load(language)
    real = collected(study, language)
    if language == "en" and REFERENCE.exists():
        real["from Norvig"] = reference()
    hard = [case for cases in real.values() for case in cases if is_hard(case)]
    slips = generated(study, language, 1000)
    sets = {"model-written": written(language), "generated": slips, **real}
    if len(hard) > 20:
        sets["of those collected, three edits away or more"] = hard
    for name, cases in sets.items():
        versus(name, cases, speller, peer)
    in_context = score(slips, lambda typo, before: speller.suggest(typo, before=before))
    print(f"  generated, given the word before: {in_context.right:.1%} right")
    if language == "fr":
        against_a_scan(speller, [typo for _, typo, _ in written(language)])


def against_a_scan(speller: Speller, typos: list[str]) -> None:
    """The index against measuring the distance to every word, for the same candidates."""
    lexicon = speller.lexicon
    folded, index = [lexicon.fold(typo) for typo in typos], NearWords(lexicon)

    def scan(typo: str) -> dict[str, int]:
        found = process.extract(
            typo, lexicon.words, scorer=distance.OSA.distance, score_cutoff=2, limit=None
        )
        return {word: int(edits) for word, edits, _ in found}

    slow, expected = timed(lambda: [scan(typo) for typo in folded], repeat=1)
    fast, found = timed(lambda: [index.within(typo, 2) for typo in folded])
    assert found == expected
    whole, _ = timed(lambda: [speller.suggest(typo) for typo in typos])
    compare("  the words two edits away", fast / len(typos), "a scan", slow / len(typos))
    compare("  a ranked suggestion", whole / len(typos), "a scan alone", slow / len(typos), 5)


def main() -> None:
    for language in sys.argv[1:] or ("en", "fr", "pt"):
        measure(language)


if __name__ == "__main__":
    main()
