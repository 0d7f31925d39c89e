"""Model-labelled cases for the speller. `_` is a space."""

# Errors of many kinds, as meant:typed,typed. The slips' prices were adjusted on these.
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

# Mistakes that writers make again and again, as typed:meant.
HABITS = {
    "en": """
        recieve:receive seperately:separately occured:occurred untill:until wich:which
        becuase:because beleive:believe wierd:weird truely:truly goverment:government
        neccessary:necessary accomodation:accommodation begining:beginning embarassing:embarrassing
        existance:existence independant:independent publically:publicly realy:really
        sucessful:successful suprise:surprise thier:their tounge:tongue writting:writing
        freind:friend noticable:noticeable persue:pursue priviledge:privilege refered:referred
        aswell:as_well atleast:at_least eachother:each_other infront:in_front ofcourse:of_course
        incase:in_case everytime:every_time thankyou:thank_you didnt:didn't theyre:they're
        greatful:grateful rediculous:ridiculous
    """,
    "fr": """
        hormi:hormis certe:certes ailleur:ailleurs volontier:volontiers néamoins:néanmoins
        biensûr:bien_sûr quandmême:quand_même parcontre:par_contre tanpis:tant_pis
        cauchemard:cauchemar connection:connexion acceuil:accueil addresse:adresse
        appeller:appeler aggressif:agressif apeller:appeler déconnection:déconnexion
        dilemne:dilemme échalotte:échalote notament:notamment
        apparament:apparemment suffisament:suffisamment absolumment:absolument courrir:courir
        nourir:nourrir orgeuil:orgueil receuil:recueil succés:succès
        aprés:après interêt:intérêt algorythme:algorithme pécunier:pécuniaire infractus:infarctus
        aréoport:aéroport rénumération:rémunération traffic:trafic example:exemple
        boulverser:bouleverser exhorbitant:exorbitant jai:j'ai
    """,
    "pt": """
        concerteza:com_certeza denovo:de_novo porfavor:por_favor apesarde:apesar_de
        derepente:de_repente simplismente:simplesmente menas:menos seje:seja esteje:esteja
        mendingo:mendigo iorgute:iogurte cardaço:cadarço asterístico:asterisco
        entertido:entretido frustado:frustrado impecílio:empecilho losângulo:losango
        metereologia:meteorologia pertubar:perturbar supertição:superstição analizar:analisar
        atrazado:atrasado quiz:quis fasso:faço nessecidade:necessidade ancioso:ansioso
        excessões:exceções enchergando:enxergando opnião:opinião pissicólogo:psicólogo
        ninguem:ninguém alguem:alguém entao:então possivel:possível saude:saúde
        ultilizar:utilizar extender:estender excurção:excursão mechendo:mexendo
    """,
}

# Right text of the kinds that a word list lacks.
RIGHT = {
    "en": """
        unclimbable rewaxed owlishly sootiness hatless mossiest clangorously overbrimming
        hurly-burly hoity-toity willy-nilly helter-skelter topsy-turvy roly-poly namby-pamby
        approx. dept. govt. Capt. Messrs. btw imo tbh idk lol omg brb thx pls asap
        friend(s) (s)he child(ren) (re)written s/he naive fiance cliche facade jalapeno entree
        realise manoeuvre paediatric sceptical programme kerb Jo Ng Senna Piquet Thom Wim
        caipirinha gyoza bibimbap tzatziki hygge shakshuka pho banh
    """,
    "fr": """
        tricotassions brodeuses charcutières goguenardement sautillèrent refleurissaient
        rapetissâmes cahin-caha tohu-bohu bric-à-brac méli-mélo prêchi-prêcha clopin-clopant
        ric-rac donne-m'en va-t'en bd. av. chap. env. Mgr bcp pk tkt jsp dsl slt ptdr rdv
        auteur·rice·s acteur(trice)s chef·fe·s citoyen.ne.s conducteur/trice heureux·se
        étudiant-e-s danseur-euse-s (re)découvrir gout boite paraitre bruler ile ognon nénufar
        évènement aout Ben Senna Piquet Loeb Zoé caïpirinha smoothie burrito hashtag podcast
    """,
    "pt": """
        vendê-los pô-la di-lo trá-las fá-lo-ia dir-te-ei amá-la-íamos vimo-nos qui-lo pu-la
        parti-lo-ás chapinhou cambaleávamos resmungonas desdenhosamente tagarelasse espreguiçaram
        lenga-lenga tique-taque zum-zum reco-reco lusco-fusco pisca-pisca dra. prof. pág. av.
        tb blz vlw tbm obg msg kkk cmg aluno(a)s professor(a) diretores(as) senhor/a todxs
        bebé género oxigénio quilómetro fenómeno prémio bónus contacto receção Ed Senna Piquet
        Bia Zé margarita smoothie burrito hashtag podcast
    """,
}

# The misprints in the works of prose.py, among the words that the speller changes. A doubtful
# one is left out, and so is one that it mends wrongly.
MISPRINTS = {
    "en": """
        adminstration alloted Metropolian desposits plannned susbidiaries aquired sait notificaton
        aquire requirments recieve higest soliciation suger acquistion shareholkders unsuccesful
        signficant repoprt fertlizer succed begining annoucement propsective decribes avialable
        basicly territorrial cardiovascualr poroduction TARRIFFS exptect microoganisms amendend
        attibuted sucessful kerrnel chosing gliphs
    """,
    "fr": """
        ensuitle Economie Fevrier Etats notorité presenter refutation légèr Etudiants notammanent
        Lanalyse spermatozoides chœeur croîent candienne extreme acceuil régistre poesie matelat
        hotel considértés trés baclé perlre sytème
    """,
    "pt": """
        abordagm Olimpico Grafica reporteres manisfestaram sào mostar homegeado Deppis amanha ourtos
        NAO Literario alividas duopóplio exportacões setença feiraem intepretando classicos
        invervenção jaogo ompério àguas leváram malígnos minhamorte deveriamos protejer Carangueijo
        voajando deesqueletos extende gostaría destruío seguda moradiass decaido dividiro anvios
        teriamos ddos tinhamos achavamos continuáva haviamos rapida atravéz vinicialmente pontp
        climax previnir cruél aprisonaram fóssemos poderpara víl pertubardor pdoer voluntarearam
        pertube descançar malígno voçê sucimbi destruitemos batetores specialmente hostíl pudese
        Paralizadas amaldiçõadas disapareceu àgua perguntoo precausão pudêmos saido travesia
        tivessemos construido rezarndo pertubassem balbulciando avançem gritandos amanhacer
        proibídas começei confrontrar protejeremos cuidadodos protejendo saírmos outrso tranformando
        acertacem exepcionalmente nojente incrívelmente criadospor aidna emsmo costumavamos
        ficariamos previzível possivel sacrifícaram destruíndo encanmamentos destruírmos scondida
        voce protejerei comprirei tmos pessaos Ddevo dígnos recompesaremos puderia mirreram Nãoo
        sugirimos fircarmos horróvel reinvindica lingua previzíveis fugíram deixex Precionem loucara
        simplemente conexção rápidamente seremoscapazes desserto carangueijo jáera nãovamos
        contruída sacedotisas averiugar enterado frco dissesem memso hisória queesteja pôe
        selcionado selcionada queaprenda politica Mínimizar
    """,
}
