"""A model-written paragraph in each language, and the environment in which a test's own host has them all."""

PARAGRAPHS = {
    "en": "Applicants are required to notify the department prior to commencing employment.",
    "nl": "Bewoners moeten de gemeente tijdig informeren over de verbouwing van hun woning, maar zij mogen reeds "
    "beginnen met het opruimen van de tuin.",
    "pt": "Os moradores devem efetuar o pagamento da taxa antes de iniciar qualquer obra, mas a prefeitura ainda vai "
    "analisar cada pedido com atenção.",
    "ru": "Жильцы обязаны заблаговременно уведомить администрацию о начале ремонта в своей квартире, но приобрести "
    "материалы они могут в любое время.",
    "da": "Beboerne skal underrette kommunen, såfremt de ønsker at påbegynde et byggeri på grunden, men de kan "
    "anvende haven som hidtil.",
}
FRENCH = "Les habitants sont tenus de prévenir la mairie avant de commencer des travaux dans leur maison."
OTHERS = [code for code in PARAGRAPHS if code != "en"]
EVERY_LANGUAGE = {"PLAINREAD_TRIAL_LANGUAGES": ",".join(OTHERS)}
