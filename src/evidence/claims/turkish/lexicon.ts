import { wordClass } from "../words.ts";

export const CONJUNCTIONS = wordClass("ve ama ancak fakat cunku yani ayrica lakin oysa boylece yoksa eger and");

/** Words that mark a sentence as Turkish even when it is typed without diacritics. */
export const MARKERS = wordClass(`ve bir bu icin ile ama ancak degil yok var artik tum butun hepsi hazir tamam tamamdir
  temiz yesil basarili basarisiz basariyla hata hatasi hatayi sorun sorunu sorunsuz hatasiz testler testleri testlerin testi mi mu
  henuz hala gecti bitti kaldi sonraki adimlar yapilacaklar kriterleri kabul hedef beklenen kirmizi sonra once gerek
  derleme olarak durumda eger lutfen kalan ornek gecer hazirdir basarilidir`);

export const QUESTION_PARTICLES = wordClass("mi mu misin misiniz musun musunuz miyim muyum miydi muydu midir mudur");
export const HEDGES = wordClass(`sanirim sanki muhtemelen belki umarim galiba herhalde probably bence teoride teorik
  guya tahminen tahminimce varsayalim ornegin mesela lutfen`);
/** Turkish puts these after what they report, wish or doubt. */
export const EMBEDDERS = wordClass(`diyor dedi demis deniyor yaziyor yazmis soyluyor soyledi soylemis soylediniz dediniz
  demistiniz iddia diye diyemem diyemiyorum saniyorum dusunuyorum umuyorum bekliyorum gibi varsayiyorum`);
export const FORWARD_LABELS = wordClass(`sonraki siradaki yapilacaklar yapilacak plan planim kriterleri kriterler
  olcutleri hedef hedefim hedefler amac amacim beklenen kalan kalanlar ornek secenek secenekler oneri onerim adimlar
  gerekenler kosullar onceden oncesi`);
export const PAST = wordClass("once onceden previously eskiden dun oncesinde basta baslangicta");
export const PARTIAL = wordClass(`kismen yarisi yarim cogu bazi bazilari neredeyse partly sadece yalnizca birkaci so-far
  bazen birini ikisini bazilarini kismini yarisini`);

export const HEALTHY = wordClass("yesil temiz basarili basarilidir sorunsuz hatasiz yesildir temizdir ok <tick>");
export const UNHEALTHY = wordClass("basarisiz kirmizi bozuk kirik fail <cross>");
export const WRONGLY = wordClass("ters yanlis bos eksik cift yavas gec");
export const FINISHED = wordClass("hazir hazirdir tamam tamamdir tested");
export const RIGHTLY = wordClass("duzgun dogru sorunsuz hatasiz correctly basariyla sorunsuzca duzgunce");
/** What may follow a predicate without making it an attribute. */
export const TRAILERS = wordClass(
  "durumda halde oldu artik simdi now bile de da zaten cikti dondu geldi <tick> <cross>",
);
export const EVERYTHING = wordClass("hepsi tumu tamami sey seyi hepsini ikisi");

/** Verb stems, which take the endings of the simple past, the progressive and the perfect. */
export const PASS_STEMS = wordClass("gec");
export const FAIL_STEMS = wordClass("kal patl patla kiril bozul dus");
export const BUILD_STEMS = wordClass("derlen derle");
export const WORK_STEMS = wordClass("calis");
export const MEND_STEMS = wordClass(`duzel duzelt duzeltil coz cozul cozumlen gider gideril onar onaril hallet halled
  halledil hallol kalk`);
export const FINISH_STEMS = wordClass("tamamla tamamlan bit bitir bitiril gerceklestir gerceklestiril");
export const DO_STEMS = wordClass("yap yapil uygula uygulan");
export const VERIFY_STEMS = wordClass("dogrula dogrulan");
/** A negated stem in -a or -e is "could not" (çözemedim), unless it is one of these. */
export const TROUBLE_STEMS = wordClass("patla tekrarla atla titre");

/** Noun stems, matched at the start of a word. */
export const PROBLEMS = ["hata", "sorun", "uyari", "problem", "bug", "sizinti", "cokme", "asimi", "ihlal", "istisna"];
export const CHORES = ["incele", "arastir", "oku", "arama", "tarama", "indirme", "analiz", "plan", "kurulum", "taslak"];
/** Verbs whose ceasing mends nothing. */
export const PURPOSE_STEMS = wordClass(`ac acil baslat basla yuklen yukle baglan gorun goster kullan kullanil destekle
  desteklen gerek gerektir icer cagir cagril al bulun yanitla ver gel ed kaydet kaydedil esles uy tut tutul`);
